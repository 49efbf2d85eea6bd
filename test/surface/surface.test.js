// What users and their programs rely on. A change to a file beside this one is a change to the product, so read the
// difference against docs/compatibility.md before `npx vitest run test/surface --update`.
import { readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, test } from "vitest";
import { ENGLISH } from "../features/intake/support.js";
import { duration, tiny } from "../support/fixtures.js";
import { gateTask, planFiles } from "../support/plans.js";
import { BIN, project } from "../support/project.js";
import { declarationsOf } from "./declarations.js";

const pinned = (name, lines) => expect(`${[lines].flat().join("\n")}\n`).toMatchFileSnapshot(`./${name}.txt`);

/** One line for each field, with its type and not its value. */
function fieldsOf(value, path) {
  if (Array.isArray(value)) return [`${path}: list`, ...value.flatMap((item) => fieldsOf(item, `${path}[]`))];
  if (value === null || typeof value !== "object") return [`${path}: ${value === null ? "null" : typeof value}`];
  return Object.entries(value).flatMap(([key, part]) => fieldsOf(part, `${path}.${key}`));
}
const sortedFields = (value, path) => [...new Set(fieldsOf(value, path))].sort();

test.each(["en", "ja"])("the help of every command in %s", async (lang) => {
  const repo = project(tiny.files);
  async function helpOf(words) {
    const { stdout } = await repo.text([...words, "--help", "--lang", lang]);
    const listed = stdout.split(/(?:Commands|コマンド):\n/)[1]?.split("\n\n")[0] ?? "";
    const pages = [stdout];
    for (const [, name] of listed.matchAll(/^ {2}(?!help)([a-z-]+)/gm)) pages.push(...(await helpOf([...words, name])));
    return pages;
  }
  await pinned(`help-${lang}`, await helpOf([]));
});

test("the MCP tools, with their arguments and results", async ({ onTestFinished }) => {
  const { root, env } = project(tiny.files);
  const client = new Client({ name: "test", version: "1" });
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [BIN, "mcp"], cwd: root, env }));
  onTestFinished(() => client.close());
  const bare = (schema) => JSON.stringify(schema, (key, value) => (key === "description" ? undefined : value));
  const fields = (label, { properties, required = [], additionalProperties }) => [
    `  ${label}${additionalProperties === false ? ", and nothing else" : ""}:`,
    ...Object.entries(properties)
      .map(([name, schema]) => `    ${name}${required.includes(name) ? "" : "?"}: ${bare(schema)}`)
      .sort(),
  ];
  const tools = (await client.listTools()).tools.sort((a, b) => a.name.localeCompare(b.name));
  await pinned(
    "mcp",
    tools.flatMap(({ name, description, annotations, inputSchema, outputSchema }) => [
      `${name} ${JSON.stringify(annotations)}`,
      `  ${description}`,
      ...fields("takes", inputSchema),
      ...fields("gives", outputSchema),
    ]),
  );
});

test("the library's declarations", () => pinned("library", declarationsOf(join(dirname(BIN), "index.d.cts"))));

test("the fields that --json prints, and those of the stored files", async () => {
  const repo = project({
    ...tiny.files,
    ...planFiles([gateTask(1, "true")]),
    "issue.md": duration.issue,
    "criteria.txt": "It is fast\n",
    "answers.json": JSON.stringify(ENGLISH),
    "judged.json": JSON.stringify({ documents: [{ path: "issue.md", findings: [] }] }),
  });
  const lines = [];
  async function pin(name, ...args) {
    const { stdout, code } = await repo.text([...name.split(" "), ...args, "--json"]);
    lines.push(`# ${name}: exit ${code}`, ...sortedFields(JSON.parse(stdout), ""));
    return JSON.parse(stdout);
  }
  const agent = ["--agent-cmd", `${tiny.fix}; echo '{"cost_usd": 0.1}'`];
  await pin("init", "--dry-run");
  await pin("intake", "weekly", "--answers", "answers.json");
  await pin("intake validate", "output/weekly");
  await pin("intake issue", "weekly");
  await pin("qualify", "issue.md");
  await pin("criteria", "criteria.txt");
  await pin("backlog check", "issue.md");
  await pin("gate list", "plan.md");
  await pin("gate check", "plan.md");
  const answers = ["outcome=copy", "mechanism=cli: true", "scope=once", "policy=stop-plan"];
  await pin("gate specify", "plan.md", "1", ...answers.flatMap((answer) => ["--answer", answer]));
  await pin("gate run", "plan.md", "--yes");
  const { path } = await pin("loop design", "Fix answer.txt until the tests pass", "--gate", "sh check.sh");
  await pin("loop check", path);
  await pin("loop export", path, "--to", "claude-p");
  await pin("grade plan", "--path", "issue.md");
  await pin("grade apply", "--from", "judged.json", "--by", "test");
  for (const name of ["run", "list", "validate"]) await pin(`grade ${name}`, "--path", "issue.md");
  await pin("run", ...tiny.args, ...agent);
  await pin("run", "missing.md");
  const { runId, branch, proof } = await pin("run", ...tiny.args, "--refactor", ...agent, "--yes");
  await pin("accept", runId);
  await pin("resume", runId);
  await pin("status");
  await pin("status", runId);
  await pin("report");
  await pin("verify", branch, "--yes");
  await pin("disarm");
  await pin("clean");
  await pinned("json", lines);

  const stored = Object.keys(repo.stored()).filter((file) => file.startsWith(dirname(proof)));
  const events = readFileSync(join(dirname(proof), "journal.jsonl"), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  await pinned("stored", [
    ...new Set(stored.map((file) => relative(dirname(proof), file).replace(/\d+/g, "N")).sort()),
    ...sortedFields(JSON.parse(readFileSync(proof, "utf8")), "proof"),
    ...new Set(events.flatMap((event) => sortedFields(event, event.type))),
  ]);
});
