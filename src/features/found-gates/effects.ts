// What a command does beside checking. A command has to be understood before it is taken, so these lists only catch
// a known tool that is asked for more, and a project's own script.
import { isInside, joinPath } from "../../core/contract/paths.ts";
import { type Site, startingWith } from "../../languages/checks.ts";
import { fromEach, matches } from "../../languages/table.ts";
import { PRODUCT_FOLDER } from "../../proof/yardstick/programs.ts";
import { importsOf } from "../../proof/yardstick/references.ts";
import { sendsByName } from "./names.ts";

const SENDERS = String.raw`curl, wget, scp, sftp, ssh, rsync, ftp, nc, aws, gh, az, gcloud, gsutil, kubectl, helm, terraform, docker\S*, podman
  sudo, codecov\S*, \S*coveralls\S*, codacy\S*, vercel, netlify, firebase, wrangler, surge, heroku, fly(?:ctl)?, sentry-cli, chromatic, percy
  gh-pages, twine, semantic-release, changeset, goreleaser, np, donewhen\S*`;
const SENDS = startingWith(`${SENDERS}\n(?:npm|pnpm|yarn|bun|cargo|uv|poetry) publish, git push`);
const SENDING_OPTION = /^--(?:upload\S*|publish|deploy|push)(?:=true)?$/;
const NEVER = startingWith("apt(?:-get)?, brew, nodemon, watchexec, entr, ptw, eval");
const WRITING_OPTION = /^--(?:fix(?:-only|-dry-run)?|write|watch\w*|update\S*|bless|in-place)(?:=true)?$/;
const LOOKS =
  startingWith(String.raw`echo, printf, true, false, exit, :, set, sleep, pwd, ls, cat, head, tail, sort, uniq, cut, tr, wc, date, test, \[\[?
  [ef]?grep, diff, cmp, jq, which, hash, type, command, dirname, basename, uname, mktemp, export, unset, for, wait, awk, env, sed(?!.* -i)
  find(?!.* -(?:exec|execdir|delete)), git (?:diff|status|ls-files|rev-parse|describe|log|grep|show)
  \S+ --version$`);
const WRITES_FILES = /^(?:rm|mkdir|cp|mv|touch|chmod|ln|tee)$/;
const SENDS_IN_CODE = new RegExp(
  [
    String.raw`["'\x60](?:${SENDERS.split(/,\s+|\n\s*/)
      .join("|")
      .replaceAll("\\S*", "")})["'\x60 ]`,
    String.raw`\b(?:npm|pnpm|yarn|cargo|git)\W{1,6}(?:publish|push)\b|\b(?:fetch|urlopen)\(|\bhttps?\W{0,3}\.(?:request|get)\(`,
    String.raw`\b(?:requests|httpx|axios)\.(?:post|put)|boto3|aws-sdk|octokit`,
    String.raw`\b(?:open|Path)\(\s*(?:["'](?:/|\.\./)|os\.environ)`,
    String.raw`\b(?:write|append|copy)File(?:Sync)?\(\s*(?:["'\x60](?:/|\.\./)|process\.env)`,
  ].join("|"),
);
const NAMES_HOME = /\bhomedir\(|expanduser\(|Path\.home\(|env\.HOME\b/;
const WRITES_IN_CODE =
  /\b(?:(?:write|append|copy)File|cp|mkdir|rename|rm|symlink|createWriteStream|exec\w*|spawn)(?:Sync)?\(|\bwrite_(?:text|bytes)\(|\bshutil\.|\bsubprocess\.|\bopen\(.*["'][wa]b?["']/;
const MOST_IMPORTS = 20;

/** An argument such as `/unit/` may be a pattern, so only the system's own folders count. */
const MAY_LEAD_OUT =
  /^(?:~|\.\.|\$[A-Z]|\/(?:bin|dev|etc|home|media|mnt|opt|private|root|srv|tmp|usr|var|Users|Volumes)\b)/;
/** These have a tool rewrite its expected output, or send something. */
const REFUSED_VARIABLE =
  /\b(?:(?!NO_)[A-Z_]*(?:UPDATE|BLESS|OVERWRITE|REGEN|DEPLOY|PUBLISH|UPLOAD)[A-Z_]*)=(?!(?:0|no|false)\b)/;

export const setsVariant = (line: string): boolean => fromEach("checks").some(({ variant }) => variant?.test(line));
export const setsRefusedVariable = (line: string): boolean => REFUSED_VARIABLE.test(line) || setsVariant(line);

export function isOutside(path: string, { folder }: Site): boolean {
  return path !== "/dev/null" && (/^(?:[/~]|\$(?:HOME|GOPATH|GOBIN))/.test(path) || !isInside(joinPath(folder, path)));
}

/** May a check write to this path? */
export function isScratch(path: string, site: Site): boolean {
  const full = joinPath(site.folder, path);
  const isTracked = site.files.has(full) || site.files.paths.some((one) => one.startsWith(`${full}/`));
  return !path.includes("$") && !isOutside(path, site) && full !== site.folder && !isTracked;
}

/** Does it send something, or name a place outside the checkout? */
export function sends(words: string[], site: Site): boolean {
  const args = words.slice(1);
  const values = args.map((word) => word.replace(/^-[\w-]+=/, "")).filter((word) => MAY_LEAD_OUT.test(word));
  return (
    SENDS.test(words.join(" ")) ||
    args.some((word) => SENDING_OPTION.test(word)) ||
    values.some((word) => isOutside(word, site))
  );
}

/** Does it rewrite the source, wait for changes or the like? */
export function doesMore(words: string[]): boolean {
  return NEVER.test(words.join(" ")) || words.some((word) => WRITING_OPTION.test(word));
}

/** Is it a shell's own small tool, which only looks, or writes files that git does not hold? */
export function isHarmless(words: string[], site: Site): boolean {
  const [program = "", ...args] = words;
  if (!WRITES_FILES.test(program)) return LOOKS.test(words.join(" "));
  const paths = args.filter((word) => !word.startsWith("-"));
  if (/^(?:mkdir|chmod)$/.test(program)) return !paths.some((path) => path.includes("$") || isOutside(path, site));
  return (/^(?:cp|ln)$/.test(program) ? paths.slice(-1) : paths).every((path) => isScratch(path, site));
}

/** Does this code look as if it sent something, or wrote outside the checkout? */
export function seemsToSend(code: string): boolean {
  return SENDS_IN_CODE.test(code) || (NAMES_HOME.test(code) && WRITES_IN_CODE.test(code));
}

/** The file that looks so, among a program of the project's own and its helpers. The product may send what it likes. */
export async function fileThatSends(program: string, { files }: Site): Promise<string | undefined> {
  const paths = new Set([program]);
  for (const path of paths) {
    const code = (await files.read(path)) ?? "";
    if (sendsByName(path) || seemsToSend(code)) return path;
    for (const helper of importsOf(path, code, files))
      if (paths.size < MOST_IMPORTS && !PRODUCT_FOLDER.test(helper) && matches("code", helper)) paths.add(helper);
  }
  return undefined;
}
