import { chmodSync, cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { installIfMissing, root } from "./install.mjs";

installIfMissing();
const { build } = await import("esbuild");
const dist = join(root, "dist");
const probes = join(root, "src", "proof", "probes");
const { version } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));

/** @type {import("esbuild").BuildOptions} */
const shared = { absWorkingDir: root, bundle: true, platform: "node", target: "node20", logLevel: "warning" };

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

rmSync(dist, { recursive: true, force: true });
const { metafile } = await build({
  ...shared,
  entryPoints: ["src/cli/donewhen.ts"],
  outdir: dist,
  format: "esm",
  splitting: true,
  // Less text to parse at start-up. Names stay, so that a stack trace can be read.
  minifyWhitespace: true,
  minifySyntax: true,
  metafile: true,
  mainFields: ["module", "main"],
  // Bundled CommonJS libraries expect `require` and `__filename`.
  banner: {
    js: 'import { createRequire as __require_from } from "node:module"; const require = __require_from(import.meta.url);',
  },
  define: { __filename: "import.meta.filename", DONEWHEN_VERSION: JSON.stringify(version) },
});
for (const { entryPoint = "" } of Object.values(metafile.outputs)) {
  // It would have only a default export, and fail at run time with no word from the build.
  if (metafile.inputs[entryPoint]?.format === "cjs") throw new Error(`import() a file that re-exports ${entryPoint}`);
}
chmodSync(join(dist, "donewhen.js"), 0o755);
writeFileSync(join(dist, "LICENSES.md"), licencesOf(Object.keys(metafile.inputs)));

// Probes are loaded into the user's test runner, so each is a file that stands alone.
mkdirSync(join(dist, "probes"));
if (existsSync(probes)) {
  cpSync(probes, join(dist, "probes"), { recursive: true, filter: (path) => !/\.ts$|__pycache__/.test(path) });
  await build({
    ...shared,
    entryPoints: readdirSync(probes).flatMap((name) => (name.endsWith(".ts") ? [join(probes, name)] : [])),
    outdir: join(dist, "probes"),
    format: "cjs",
    outExtension: { ".js": ".cjs" },
  });
}
