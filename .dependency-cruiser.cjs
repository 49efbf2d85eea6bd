// The folders of docs/architecture.md, top to bottom. Each imports only from those below it.
const LAYERS = ["fronts", "features", "commands", "engine", "proof", "languages", "agents", "github", "system", "core"];
// A feature uses only those after it.
const FEATURES = [
  "setup",
  "backlog",
  "land",
  "verify",
  "run",
  "report",
  "loop",
  "issue",
  "found-gates",
  "qualify",
  "plans",
  "intake",
  "grade",
];

const rule = (name, from, to) => ({ name, severity: "error", from, to });
const anyOf = (parent, names) => `^${parent}/(${names.join("|")})/`;
const pointDown = (name, parent, names) =>
  names
    .slice(1)
    .map((one, at) => rule(name, { path: anyOf(parent, [one]) }, { path: anyOf(parent, names.slice(0, at + 1)) }));
const VALUES = { dependencyTypesNot: ["type-only"] };
const SDK = "^src/engine/temporal/sdk/";

module.exports = {
  forbidden: [
    ...pointDown("imports-point-down", "src", LAYERS),
    ...pointDown("features-form-no-circle", "src/features", FEATURES),
    rule("every-file-is-in-a-layer", { path: "^src/", pathNot: anyOf("src", LAYERS) }, {}),
    rule("every-feature-is-listed", { path: "^src/features/", pathNot: anyOf("src/features", FEATURES) }, {}),
    // A command is declared with another feature's options, which must not load all of that feature.
    rule(
      "a-feature-is-used-through-its-index",
      { path: "^src/features/([^/]+)/" },
      { path: "^src/features/", pathNot: "^src/features/($1/|[^/]+/(index|options)\\.ts$)" },
    ),
    rule("proof-calls-no-agent", { path: "^src/(proof|languages)/" }, { path: "^src/agents/" }),
    rule("only-the-engine-calls-work", { pathNot: "^src/(engine|agents)/" }, { path: "^src/agents/work\\.ts$" }),
    rule(
      "deciding-is-pure",
      { path: "^src/engine/core/", pathNot: "events\\.ts$" },
      { pathNot: "^src/engine/core/(?!events)", ...VALUES },
    ),
    rule(
      "the-workflow-only-decides",
      { path: `${SDK}(workflow|names)\\.ts$` },
      { path: "^src/", pathNot: `^src/engine/core/(?!events)|${SDK}names`, ...VALUES },
    ),
    // That folder is bundled apart, so a value from another would be a second copy, and no `instanceof` would know it.
    rule(
      "the-sdk-folder-is-only-an-adapter",
      { path: SDK, pathNot: "workflow\\.ts$" },
      { path: "^src/", pathNot: SDK, ...VALUES },
    ),
    rule(
      "temporal-is-an-engine-and-a-worker",
      { pathNot: "^src/engine/temporal/" },
      { path: "^src/engine/temporal/", pathNot: "^src/engine/temporal/(engine|worker)\\.ts$" },
    ),
    rule("the-sdk-stays-in-its-folder", { pathNot: SDK }, { path: "@temporalio/" }),
    rule(
      "the-core-touches-no-machine",
      { path: "^src/core/" },
      { path: "^(node:)?(fs|child_process|net|http|https|os)(/|$)" },
    ),
    // Probes are bundled apart and run inside the user's test runner, where they stand in for its own programs.
    rule(
      "one-file-starts-processes",
      { pathNot: "^src/system/spawn\\.ts$|/probes?/|/shim-process\\.ts$" },
      { path: "^(node:)?child_process$" },
    ),
    rule("no-cycles", {}, { circular: true, viaOnly: VALUES }),
  ],
  options: { doNotFollow: { path: "node_modules" }, tsPreCompilationDeps: true },
};
