import { execFileSync } from "node:child_process";
import { chmodSync, cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "esbuild";
import { root } from "./install.mjs";

const dist = join(root, "dist");
const probes = join(root, "src", "proof", "probes");
const { version } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));

/** Large and seldom needed, so each is a file of its own that is read only when it is. */
const APART = [
  { entry: "@babel/parser", filter: /^@babel\/parser$/, out: "babel-parser" },
  { entry: "@pydantic/genai-prices", filter: /^@pydantic\/genai-prices$/, out: "prices" },
  { entry: "src/mcp/mcp-sdk.ts", filter: /\/mcp-sdk\.ts$/, out: "mcp-sdk" },
];

/**
 * markdown-it is published with each class field set through a helper, which slows every token that it makes.
 * @type {import("esbuild").Plugin}
 */
const plainFields = {
  name: "plain-fields",
  setup: ({ onLoad }) =>
    onLoad({ filter: /markdown-it\.mjs$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replace(
        /_defineProperty\(\s*this,\s*(?:\/\*(?:(?!\*\/)[\s\S])*\*\/\s*)?"(\w+)",/g,
        "this.$1 = (",
      ),
    })),
};

/**
 * Commander loads child_process for subcommands that are programs of their own. We have none, and it slows every start.
 * @type {import("esbuild").Plugin}
 */
const noSubprograms = {
  name: "no-subprograms",
  setup: ({ onLoad }) =>
    onLoad({ filter: /commander.lib.command\.js$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replace("require('node:child_process')", "{}"),
    })),
};

/** @type {Promise<string> | undefined} */
let cueTable;

/**
 * @param {string} path
 * @returns {Promise<string>} A module that exports the same values, and computes nothing.
 */
async function evaluated(path) {
  const { outputFiles } = await build({ entryPoints: [path], bundle: true, format: "esm", write: false });
  const values = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0]?.text ?? "")}`);
  return Object.entries(values)
    .map(([name, value]) => `export const ${name} = ${JSON.stringify(value)};`)
    .join("\n");
}

/** @type {import("esbuild").Plugin} */
const readyCues = {
  name: "ready-cues",
  setup: ({ onLoad }) =>
    onLoad({ filter: /sieve[/\\]table\.ts$/ }, async ({ path }) => {
      cueTable ??= evaluated(path);
      return { contents: await cueTable };
    }),
};

/**
 * @param {import("esbuild").BuildOptions} options
 * @returns {Promise<string[]>} The files that went in.
 */
async function bundle(options) {
  const { metafile } = await build({
    absWorkingDir: root,
    outdir: dist,
    outExtension: { ".js": ".cjs" },
    bundle: true,
    platform: "node",
    target: "node20",
    format: "cjs",
    mainFields: ["module", "main"],
    logLevel: "warning",
    define: { "import.meta.dirname": "__dirname", DONEWHEN_VERSION: JSON.stringify(version) },
    ...options,
    metafile: true,
  });
  return Object.keys(metafile.inputs);
}

/**
 * The bundle holds other people's code, so it ships with their licences.
 * @param {string[]} inputs
 * @returns {string}
 */
function licencesOf(inputs) {
  const folders = new Set(inputs.flatMap((input) => input.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []));
  const notices = [...folders].sort().map((folder) => {
    const path = join(root, folder);
    const { name, license } = JSON.parse(readFileSync(join(path, "package.json"), "utf8"));
    const file = readdirSync(path).find((entry) => /^licen[cs]e/i.test(entry));
    return `# ${name} (${license})\n\n${file ? readFileSync(join(path, file), "utf8") : ""}`;
  });
  return notices.join("\n\n");
}

/**
 * Leaves out of a bundle the imports that `filter` matches.
 * @param {RegExp} filter
 * @param {string} path What is required in their place.
 * @returns {import("esbuild").Plugin}
 */
function without(filter, path) {
  return { name: "without", setup: ({ onResolve }) => onResolve({ filter }, () => ({ path, external: true })) };
}

/**
 * @param {string} entry
 * @param {string} out
 * @param {import("esbuild").BuildOptions} options
 * @returns {Promise<string[]>}
 */
function bundleProduct(entry, out, { plugins = [], ...options } = {}) {
  return bundle({
    entryPoints: [{ in: entry, out }],
    // Less text to read at start-up. Names stay, so that a stack trace can be read.
    minifyWhitespace: true,
    minifySyntax: true,
    lineLimit: 500,
    plugins: [
      plainFields,
      noSubprograms,
      readyCues,
      ...APART.map(({ filter, out: file }) => without(filter, `./${file}.cjs`)),
      ...plugins,
    ],
    ...options,
  });
}

/**
 * The CLI, as cli/load-bundle.ts takes it. A module that is only ever imported with import() is not run until then.
 * @param {string} name
 * @param {import("esbuild").Plugin[]} plugins
 * @returns {Promise<string[]>}
 */
async function bundleCli(name, plugins) {
  const inputs = await bundleProduct("src/cli/main.ts", name, {
    plugins,
    banner: { js: "(function (module, require, __filename, __dirname) {" },
    footer: { js: "})" },
    // Templates become strings, which esbuild writes in ASCII.
    supported: { "dynamic-import": false, "template-literal": false },
  });
  // What is left outside ASCII stands in regular expressions, where an escape means the same.
  const file = join(dist, `${name}.cjs`);
  /** @type {(unit: string) => string} */
  const escaped = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  writeFileSync(file, readFileSync(file, "utf8").replace(/[\u0080-\uffff]/g, escaped));
  return inputs;
}

/**
 * `qualify` and `backlog check` have to answer at once, and the other commands would only be more text to read.
 * @type {import("esbuild").Plugin}
 */
const onlyQualify = {
  name: "only-qualify",
  setup: ({ onResolve }) =>
    onResolve({ filter: /^\.\.?\/(?:commands|groups)\// }, ({ path }) =>
      /\/(?:commands\/(?:qualify|backlog-check)|groups\/backlog)\.ts$/.test(path) ? undefined : { external: true },
    ),
};

rmSync(dist, { recursive: true, force: true });
const scratch = mkdtempSync(join(tmpdir(), "donewhen-build-"));
const inputs = await Promise.all([
  bundle({ entryPoints: ["src/cli/donewhen.ts"] }),
  bundle({ entryPoints: ["src/cli/load-bundle.ts"], outdir: scratch }),
  bundleCli("main", []),
  bundleCli("qualify", [onlyQualify]),
  bundleProduct("src/api/library/index.ts", "index"),
  bundle({ entryPoints: APART.map(({ entry, out }) => ({ in: entry, out })), minifyWhitespace: true, lineLimit: 500 }),
  // Probes are loaded into the user's test runner, so each is a file that stands alone.
  bundle({
    entryPoints: readdirSync(probes).flatMap((name) => (name.endsWith(".ts") ? [join(probes, name)] : [])),
    outdir: join(dist, "probes"),
  }),
]);
cpSync(probes, join(dist, "probes"), { recursive: true, filter: (path) => !/\.ts$|__pycache__/.test(path) });
cpSync(join(root, "src", "api", "library", "public.d.ts"), join(dist, "index.d.cts"));
chmodSync(join(dist, "donewhen.cjs"), 0o755);
writeFileSync(join(dist, "LICENSES.md"), licencesOf(inputs.flat()));

// V8 takes bytecode only under the flags that it was made with, so the warm-up gets none.
const warmUp = [join(root, "scripts", "warm-up.mjs"), join(scratch, "load-bundle.cjs"), dist];
const nowhere = { LANG: "C.UTF-8", HOME: scratch, XDG_STATE_HOME: scratch, GIT_CEILING_DIRECTORIES: tmpdir() };
execFileSync(process.execPath, warmUp, { cwd: scratch, env: nowhere, stdio: "pipe" });
rmSync(scratch, { recursive: true });
