// Where each tool keeps the work that is still to do. The rest of its folder is guides, decisions and archives.

/** The files of a folder that hold tasks and are not Markdown, and the hidden folders that hold them. */
export const TASK_FILES = /^(?:issues\.jsonl|prd\.json|tasks\.json|\.beads|\.taskmaster|\.kiro)$/;

const HOMES: readonly [folder: RegExp, parts: readonly string[]][] = [
  [/\/\.beads$/, ["issues.jsonl"]],
  [/\/\.taskmaster$/, ["tasks"]],
  [/\/\.taskmaster\/tasks$/, ["tasks.json"]],
  [/\/\.kiro$/, ["specs"]],
  [/\/openspec$/, ["changes"]],
];

/** Those of a folder's `names` that may hold work. */
export function partsWithWork(path: string, names: readonly string[]): readonly string[] {
  if (path.endsWith("/openspec/changes")) return names.filter((name) => name !== "archive");
  const isBacklogMd = names.includes("tasks") && (names.includes("config.yml") || /\/\.?backlog$/.test(path));
  const parts = isBacklogMd ? ["tasks", "completed"] : HOMES.find(([folder]) => folder.test(path))?.[1];
  return parts ? names.filter((name) => parts.includes(name)) : names;
}
