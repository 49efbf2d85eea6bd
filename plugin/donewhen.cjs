// Starts the donewhen that is installed, in this process. Claude Code copies a plugin without the package around it.
const { existsSync, realpathSync } = require("node:fs");
const { delimiter, isAbsolute, join } = require("node:path");

/** @returns {string | undefined} */
function findBin() {
  const beside = join(__dirname, "..", "dist", "donewhen.cjs");
  if (existsSync(beside)) return beside;
  return (process.env.PATH ?? "")
    .split(delimiter)
    .filter(isAbsolute)
    .map((folder) => join(folder, "donewhen"))
    .filter(existsSync)
    .map((path) => realpathSync(path))
    .find((path) => path.endsWith(".cjs"));
}

const bin = findBin();
if (bin) require(bin);
else {
  // A version manager's shim is a program, not a link.
  const { status, error } = require("node:child_process").spawnSync("donewhen", process.argv.slice(2), {
    stdio: "inherit",
  });
  const isHook = process.argv[2] === "hook";
  if (error && !isHook)
    process.stderr.write("donewhen is not on your PATH. Install it as its README says, then restart Claude Code.\n");
  process.exitCode = error ? (isHook ? 0 : 4) : (status ?? 1);
}
