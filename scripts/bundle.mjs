import { execFileSync } from "node:child_process";
import { chmodSync, cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "esbuild";
import { root } from "./install.mjs";

const dist = join(root, "dist");
const scratch = mkdtempSync(join(tmpdir(), "donewhen-build-"));
const languages = join(root, "src", "languages");
const probeFolders = readdirSync(languages)
  .map((name) => join(languages, name, "probes"))
  .filter(existsSync);
const { version, devDependencies } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));

/** Large and seldom needed, so each is a file of its own that is read only when it is. */
const APART = [
  { entry: "@babel/parser", filter: /^@babel\/parser$/, out: "babel-parser" },
  { entry: "@pydantic/genai-prices", filter: /^@pydantic\/genai-prices$/, out: "prices" },
  { entry: "src/fronts/mcp/mcp-sdk.ts", filter: /\/mcp-sdk\.ts$/, out: "mcp-sdk" },
  { entry: "src/agents/acp/acp-sdk.ts", filter: /\/acp-sdk\.ts$/, out: "acp-sdk" },
];

/**
 * Runs a module of the source here, in the build.
 * @param {string} entry
 */
async function imported(entry) {
  const name = entry.replaceAll("/", "-");
  await bundle({ entryPoints: [{ in: entry, out: name }], outdir: scratch });
  return createRequire(import.meta.url)(join(scratch, `${name}.cjs`));
}

/**
 * Puts the values of the word lists' cues in place of the code that works them out.
 * @type {import("esbuild").Plugin}
 */
const readyCues = {
  name: "ready-cues",
  setup: ({ onLoad }) =>
    onLoad({ filter: /sieve[/\\]table\.ts$/ }, () => ({
      contents: Object.entries(cues)
        .map(([name, value]) => `export const ${name} = ${JSON.stringify(value)};`)
        .join("\n"),
    })),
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
    // Its build for Node reads an environment variable at every token.
    alias: { yaml: "./node_modules/yaml/browser/index.js", "yaml/util": "./node_modules/yaml/browser/dist/util.js" },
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
 * @param {import("esbuild").BuildOptions} options
 * @returns {Promise<string[]>}
 */
function bundleProduct(options) {
  return bundle({
    // Less text to read at start-up. Names stay, so that a stack trace can be read.
    minifyWhitespace: true,
    minifySyntax: true,
    lineLimit: 500,
    plugins: [readyCues, ...APART.map(({ filter, out: file }) => without(filter, `./${file}.cjs`))],
    ...options,
  });
}

/**
 * The CLI, as cli/load-bundle.ts takes it. A module that is only ever imported with import() is not run until then.
 * @returns {Promise<string[]>}
 */
async function bundleCli() {
  const inputs = await bundleProduct({
    entryPoints: ["src/fronts/cli/main.ts"],
    banner: { js: "(function (module, require, __filename, __dirname) {" },
    footer: { js: "})" },
    // Templates become strings, which esbuild writes in ASCII.
    supported: { "dynamic-import": false, "template-literal": false },
  });
  // What is left outside ASCII stands in regular expressions, where an escape means the same.
  const file = join(dist, "main.cjs");
  /** @type {(unit: string) => string} */
  const escaped = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  writeFileSync(file, readFileSync(file, "utf8").replace(/[\u0080-\uffff]/g, escaped));
  return inputs;
}

/**
 * Copies tree-sitter's runtime, and each grammar as its maker compiled it.
 * @returns {string[]} The files that were copied.
 */
function copyGrammars() {
  const packages = Object.keys(devDependencies).filter((name) => name.includes("tree-sitter"));
  return packages.flatMap((name) =>
    readdirSync(join(root, "node_modules", name))
      // PHP's second grammar is for code without its opening tag, which no file is.
      .filter((file) => (file.endsWith(".wasm") && !file.includes("php_only")) || file === "web-tree-sitter.cjs")
      .map((file) => {
        cpSync(join(root, "node_modules", name, file), join(dist, "grammars", file));
        return `node_modules/${name}/${file}`;
      }),
  );
}

rmSync(dist, { recursive: true, force: true });
const cues = await imported("src/core/wording/sieve/table.ts");
const library = await (await imported("src/fronts/library/generate.ts")).generateLibrary();
const inputs = await Promise.all([
  bundle({ entryPoints: ["src/fronts/cli/donewhen.ts"] }),
  bundle({ entryPoints: ["src/fronts/cli/load-bundle.ts"], outdir: scratch }),
  bundleCli(),
  bundleProduct({
    stdin: { contents: library.entry, resolveDir: join(root, "src", "fronts", "library") },
    outdir: undefined,
    outfile: join(dist, "index.cjs"),
  }),
  bundle({ entryPoints: APART.map(({ entry, out }) => ({ in: entry, out })), minifyWhitespace: true, lineLimit: 500 }),
  // Probes are loaded into the user's test runner, so each is a file that stands alone.
  bundle({
    entryPoints: probeFolders.flatMap((folder) =>
      readdirSync(folder).flatMap((name) => (name.endsWith(".ts") ? join(folder, name) : [])),
    ),
    entryNames: "[name]",
    outdir: join(dist, "probes"),
  }),
]);
for (const folder of probeFolders) {
  cpSync(folder, join(dist, "probes"), { recursive: true, filter: (path) => !/\.ts$|__pycache__/.test(path) });
}
writeFileSync(join(dist, "index.d.cts"), library.types);
chmodSync(join(dist, "donewhen.cjs"), 0o755);
writeFileSync(join(dist, "LICENSES.md"), licencesOf([...inputs.flat(), ...copyGrammars()]));

// V8 takes bytecode only under the flags that it was made with, so the warm-up gets none.
const warmUp = [join(root, "scripts", "warm-up.mjs"), join(scratch, "load-bundle.cjs"), dist];
const nowhere = { LANG: "C.UTF-8", HOME: scratch, XDG_STATE_HOME: scratch, GIT_CEILING_DIRECTORIES: tmpdir() };
execFileSync(process.execPath, warmUp, { cwd: scratch, env: nowhere, stdio: "pipe" });
rmSync(scratch, { recursive: true });
