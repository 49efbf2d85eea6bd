import { isInside, joinPath, nameOf } from "../../../core/contract/paths.ts";
import type { Project } from "./project.ts";

export interface GoalPath {
  /** The path as it is spelled in the goal. */
  written: string;
  kind: "file" | "folder" | "glob";
  /** From the root. Undefined for a file's bare name that leads to no one file. */
  path: string | undefined;
}

const TOKEN = /[\p{L}\p{N}\p{M}_.@*/[\]-]+/gu;
const LONGEST_TOKEN = 200;
const RUN = /[ -~]+|\p{Script=Hiragana}|[^ -~\p{Script=Hiragana}]+/gu;
const MOST_RUNS = 24;
const FILE =
  /[\w\]-]\.(?:[cm]?[jt]sx?|py|rb|go|rs|java|kt|swift|php|cs|[ch](?:pp)?|sh|sql|s?css|html|vue|svelte|mdx?|txt|json|ya?ml|toml)$/i;
const PRODUCT = /^(?:node|next|nuxt|vue|react|express|three|d3|chart|nest|ember|angular|alpine)\.js$/i;

const trimmed = (text: string): string => text.replace(/(?<![./])\.{1,3}$|(?<=\/)\.$/, "");
const looksLikePath = (text: string): boolean => /\/|\.\w/.test(text) && /[\p{L}\p{N}]/u.test(text);

/** People write a path from where they stand, or from the root. */
function existing(written: string, { folder, kindOf }: Project): GoalPath | undefined {
  if (!looksLikePath(written) || written.startsWith("/")) return undefined;
  for (const path of [joinPath(folder, written), joinPath(written)]) {
    const kind = path !== "" && isInside(path) ? kindOf(path) : undefined;
    if (kind) return { written, kind, path };
  }
  return undefined;
}

/** Japanese sets no space round a path, so the longest part of the token that exists is the one. */
function existingPart(token: string, project: Project): GoalPath | undefined {
  const runs = (token.match(RUN) ?? []).slice(0, MOST_RUNS);
  const parts = runs.flatMap((_, from) => runs.slice(from).map((_, at) => runs.slice(from, from + at + 1).join("")));
  for (const part of parts.sort((one, other) => other.length - one.length)) {
    const found = existing(trimmed(part), project);
    if (found) return found;
  }
  return undefined;
}

/** A path that is not there yet, or is given in part. "and/or" and "Node.js" are none. */
function byShape(written: string, project: Project): GoalPath | undefined {
  if (!isInside(written) || !looksLikePath(written)) return undefined;
  const path = joinPath(project.folder, written);
  if (written.includes("*")) return written.includes("/") ? { written, kind: "glob", path } : undefined;
  if (written.endsWith("/")) return { written, kind: "folder", path };
  if (!FILE.test(written) || PRODUCT.test(written)) return undefined;
  const alike = project.paths.filter((one) => one.endsWith(`/${written}`));
  if (alike.length === 1) return { written, kind: "file", path: alike[0] };
  return { written, kind: "file", path: alike.length === 0 && nameOf(written) !== written ? path : undefined };
}

export function namedPaths(goal: string, project: Project): GoalPath[] {
  const text = goal.replace(/\b[a-z]{1,16}:\/\/[!-~]+/gi, " ").replace(/(?<=\w)\\(?=[\w\s]|$)/g, "/");
  const tokens = new Set(text.match(TOKEN)?.filter((token) => token.length <= LONGEST_TOKEN && looksLikePath(token)));
  const named = [...tokens].flatMap((token) => {
    const found = existingPart(token, project);
    const runs = token.match(/[!-~]+/g)?.map(trimmed) ?? [];
    const others = runs.filter((run) => !found?.written.includes(run));
    return [found, ...others.map((run) => existing(run, project) ?? byShape(run, project))].flatMap((one) => one ?? []);
  });
  return [...new Map(named.map((one) => [one.path ?? one.written, one])).values()];
}
