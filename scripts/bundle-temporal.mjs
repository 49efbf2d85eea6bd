// What touches Temporal's SDK is bundled apart, and holds none of it: the user installs the SDK, if they want it.
import { build } from "esbuild";
import { root } from "./install.mjs";

await build({
  absWorkingDir: root,
  entryPoints: ["client", "worker", "workflow"].map((name) => `src/engine/temporal/sdk/${name}.ts`),
  outdir: "dist/temporal",
  outExtension: { ".js": ".cjs" },
  bundle: true,
  platform: "node",
  target: "node20",
  format: "cjs",
  external: ["@temporalio/*"],
  logLevel: "warning",
});
