const LONGEST = 40;

/** The letters and digits of any script, lower-cased and joined by `-`. A leading `[Bug]` is left out. */
export function slugOf(title: string): string {
  const words = title
    .normalize("NFKC")
    .replace(/^\s*\[(?:feature|bug|docs|chore)\]/i, "")
    .toLowerCase()
    .match(/[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu);
  return [...(words ?? ["work"]).join("-")].slice(0, LONGEST).join("").replace(/-$/, "");
}
