// A profile for macOS's `sandbox-exec`, in which the last rule that matches decides.
import { inOrder, type Rules } from "./policy.ts";

/** Paths go in as parameters, so that none is read as part of the profile. Folders can be listed, as under Landlock. */
export function seatbeltArguments(rules: Rules, argv: readonly string[]): string[] {
  const ordered = inOrder(rules);
  const lines = ordered.flatMap(([, access], at) => {
    const place = `(subpath (param "PATH_${at}"))`;
    return [
      `(${access === "write" ? "allow" : "deny"} file-write* ${place})`,
      `(${access === "none" ? "deny" : "allow"} file-read-data (require-all ${place} (vnode-type REGULAR-FILE)))`,
    ];
  });
  const profile = ["(version 1)", "(allow default)", "(deny file-write*)", ...lines].join("\n");
  return ["-p", profile, ...ordered.map(([path], at) => `-DPATH_${at}=${path}`), "--", ...argv];
}
