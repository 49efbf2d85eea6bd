// https://github.com/containers/bubblewrap/blob/main/bwrap.xml
import { statSync } from "node:fs";
import { inOrder, type Rules } from "./policy.ts";

/** With a process namespace nothing outlives the command. Root could undo the mounts if it kept its capability. */
const ALWAYS = "--unshare-pid --die-with-parent --cap-drop CAP_SYS_ADMIN".split(" ");
/** These two need mounts of their own kind. */
const SPECIAL = /^\/(?:dev|proc)$/;

export function bubblewrapArguments(rules: Rules, argv: readonly string[]): string[] {
  const emptied: string[] = [];
  const mounts = inOrder(rules).flatMap(([path, access]) => {
    if (SPECIAL.test(path) || path === "/") return [];
    if (access !== "none") return [access === "write" ? "--bind-try" : "--ro-bind-try", path, path];
    if (!statSync(path).isDirectory()) return ["--ro-bind", "/dev/null", path];
    emptied.push("--remount-ro", path);
    return ["--tmpfs", path];
  });
  const root = [rules["/"] === "write" ? "--bind" : "--ro-bind", "/", "/"];
  return [...ALWAYS, ...root, "--dev-bind", "/dev", "/dev", "--proc", "/proc", ...mounts, ...emptied, "--", ...argv];
}
