// What has to be installed for the gates of a Python project, where no lockfile and no venv of the user's gives it.
import { type JsonObject, listOf, objectOf, textOf } from "../../../core/contract/json.ts";
import { isInside, isUnder, joinPath } from "../../../core/contract/paths.ts";
import { shellWord } from "../../../core/findings/text.ts";
import { findProgram } from "../../../system/programs.ts";
import type { Checks, Install, Site } from "../../checks.ts";
import type { SetupStep } from "../../language.ts";
import { manifestsNear } from "../install-steps.ts";
import { packageKey, requirementsIn } from "../requirements.ts";
import { extrasOf, groupsOf, installerOf, projectOf, textAt, tomlAt, venvsOf } from "./project.ts";

/** What only CI needs. */
const NOT_FOR_GATES =
  /^(?:pip|wheel|build|twine|uv|poetry|hatch|pdm|nox|tox(?:-.*)?|pre-commit.*|coverage|codecov|coveralls)$/;
const REQUIREMENT = /^[A-Za-z][\w.-]*(?:\[[\w,. -]*\])?(?: *[<>=!~;][^$@]*)?$/;
const FOR_TESTS = /^(?:tests?|testing)$/;
/** Pip then refuses the user's interpreter, should we have no venv to give it, and gives up soon when offline. */
const PIP = "PIP_REQUIRE_VIRTUALENV=1 PIP_RETRIES=1 python3 -m pip install";

const declares = (list: string[], name: string): boolean => list.some((one) => packageKey(one) === name);

/** The arguments that are understood, each as it is to be written. So none of them says where to install. */
function wantedBy({ words, folder }: Install, site: Site, groups: Map<string, string[]>): string[] {
  const args = words
    .slice(words.indexOf("install") + 1)
    .flatMap((word) => /^(--[\w-]+(?==)|-[rc](?=.))=?(.*)/.exec(word)?.slice(1) ?? word);
  const local = (path: string): string | undefined => {
    const full = joinPath(folder, path);
    return isInside(path) && isUnder(full, site.folder) ? joinPath(".", full.slice(site.folder.length)) : undefined;
  };
  return args.flatMap((word, at) => {
    const flag = args[at - 1] ?? "";
    if (/^(?:-r|--requirement)$/.test(flag))
      return word.endsWith(".txt") && site.files.has(joinPath(folder, word)) && local(word)
        ? `-r ${shellWord(local(word) ?? "")}`
        : [];
    if (flag === "--group")
      return (groups.get(word) ?? []).filter((one) => !NOT_FOR_GATES.test(packageKey(one))).map(shellWord);
    if (
      /^(?:-[cfitp]|--(?:constraint|target|prefix|root|python\S*|\S*-url|\S*-binary|upgrade-strategy|extra))$/.test(
        flag,
      )
    )
      return [];
    const [, path, extras = ""] = /^(\.(?:\/[\w./-]*)?)(\[[\w,. -]*\])?$/.exec(word) ?? [];
    // An editable install serves every version of the source that is checked out after it.
    if (path) return local(path) === undefined ? [] : `-e ${shellWord(`./${local(path)}`.replace(/\/$/, "") + extras)}`;
    return REQUIREMENT.test(word) && !NOT_FOR_GATES.test(packageKey(word)) ? shellWord(word) : [];
  });
}

/** The sets that hold the tools, and the one for tests. */
function setsFor(sets: Map<string, string[]>, tools: string[]): string[] {
  const smallest = [...sets].sort(([, a], [, b]) => a.length - b.length);
  const holders = tools.flatMap((tool) => smallest.find(([, list]) => declares(list, tool))?.[0] ?? []);
  return [...new Set([...holders, ...[...sets.keys()].filter((name) => FOR_TESTS.test(name))])];
}

async function fromManifests(site: Site, pyproject: JsonObject, tools: string[]): Promise<string[]> {
  const files = manifestsNear(site.files.paths, [site.folder])
    .filter((path) => site.files.has(path) && isUnder(path, site.folder))
    .map((path) => joinPath(".", path.slice(site.folder.length)))
    .filter((path) => /^requirements\.txt$|(?:dev|tests?|testing)\b.*\.txt$/.test(path));
  const older = `${await textAt(site, "setup.py")}\n${await textAt(site, "setup.cfg")}`;
  const olderExtra = /extras_require[\s\S]*?\b(tests?|testing|dev)["']?\s*[=:]/.exec(older)?.[1];
  const extras = [...setsFor(extrasOf(pyproject), tools), ...(olderExtra ? [olderExtra] : [])];
  const isPackage = "project" in pyproject || "build-system" in pyproject || /\bsetup\(|^\[metadata\]/m.test(older);
  const groups = groupsOf(pyproject);
  const grouped = setsFor(groups, tools).flatMap((name) => groups.get(name) ?? []);
  const poetry = objectOf(objectOf(pyproject.tool).poetry);
  const poetryGroups = Object.entries(objectOf(poetry.group)).filter(
    ([name]) => name === "dev" || FOR_TESTS.test(name),
  );
  for (const table of [poetry["dev-dependencies"], ...poetryGroups.map(([, group]) => objectOf(group).dependencies)])
    grouped.push(...Object.keys(objectOf(table)));
  return [
    ...files.flatMap((path) => ["-r", path]),
    ...(isPackage ? [extras[0] ? `.[${extras.join(",")}]` : "."] : []),
    ...grouped,
  ];
}

async function pipSteps(site: Site, installs: Install[], tools: string[]): Promise<SetupStep[]> {
  const pyproject = await tomlAt(site, "pyproject.toml");
  const groups = groupsOf(pyproject);
  const lists = installs.filter(({ words }) => words.includes("install")).map((one) => wantedBy(one, site, groups));
  const own = wantedBy(
    { words: ["install", ...(await fromManifests(site, pyproject, tools))], folder: site.folder },
    site,
    groups,
  );
  const hasProject = lists.flat().some((word) => /^-[er] /.test(word));
  // Each stands alone, since one that cannot be built must not keep the others out.
  const all = [
    ...(hasProject ? [] : [own.filter((word) => !word.startsWith("-e")), own.filter((word) => word.startsWith("-e"))]),
    ...lists,
  ];
  const named = all.flat().map((word) => word.replace(/^'/, ""));
  for (const word of named.filter((one) => one.startsWith("-r ")))
    named.push(...requirementsIn("requirements.txt", await textAt(site, word.slice(3))));
  if (named.length === 0 && tools.every((tool) => findProgram(tool, site.env))) return [];
  // A tool that is there by then is left as it is, in the version that the project pins.
  all.push(tools.filter((tool) => !declares(named, tool)));
  const lines = all
    .map((list, at) => list.filter((word) => !all.slice(0, at).flat().includes(word)).join(" "))
    .filter(Boolean);
  const program = findProgram("python3", site.env) ? PIP : PIP.replace("python3", "python");
  return lines.map((line) => ({ command: `${program} ${line} || true`, folder: site.folder }));
}

/** The options of `uv sync` that add what the gates need to what it installs by default. */
async function uvOptions(site: Site, installs: Install[], tools: string[]): Promise<string[]> {
  const pyproject = await tomlAt(site, "pyproject.toml");
  const settings = objectOf(objectOf(pyproject.tool).uv);
  const [groups, extras] = [groupsOf(pyproject), extrasOf(pyproject)];
  const given = settings["default-groups"] ?? ["dev"];
  const defaults = given === "all" ? [...groups.keys()] : listOf(given).map(textOf);
  const text = installs.map(({ words }) => words.join(" ")).join(" ");
  const asked = (option: RegExp): string[] => [...text.matchAll(option)].flatMap(([, names = ""]) => names.split(","));
  const present = defaults.flatMap((name) => groups.get(name) ?? []);
  const lacking = tools.filter((tool) => !declares(present, tool));
  const inGroups = [...asked(/--(?:only-)?group[ =](\S+)/g), ...(lacking[0] ? setsFor(groups, lacking) : [])];
  const inExtras = [...asked(/(?:--extra[ =]|\.\[)([\w,-]+)/g), ...(lacking[0] ? setsFor(extras, lacking) : [])];
  const all = [...new Set(text.match(/--all-(?:extras|packages)\b/g))];
  return [
    ...all,
    ...[...new Set(inGroups)]
      .filter((name) => groups.has(name) && !defaults.includes(name))
      .map((name) => `--group ${shellWord(name)}`),
    ...[...new Set(inExtras)]
      .filter((name) => extras.has(name) && !all.includes("--all-extras"))
      .map((name) => `--extra ${shellWord(name)}`),
  ];
}

/** Does one of the project's manifests name this tool? */
export async function isDeclared(tool: string, { files, folder }: Site): Promise<boolean> {
  for (const path of manifestsNear(files.paths, [folder]))
    if (declares(requirementsIn(path, (await files.read(path)) ?? ""), tool)) return true;
  return false;
}

export const setup: Checks["setup"] = async ({ programs, installs, locked }, start) => {
  const projectFor = (folder: string): string => projectOf({ ...start, folder }).folder;
  const steps: SetupStep[] = [];
  const usable = findProgram("uv", start.env) ? locked : [];
  for (const folder of new Set(programs.map((program) => projectFor(program.folder)))) {
    const site = { ...start, folder };
    const names = programs.filter((program) => projectFor(program.folder) === folder).map(({ name }) => name);
    const tools = [...new Set(names)].filter(
      (name) => !/^(?:sh$|python|unittest|doctest|tox|nox|pre.commit|prek|uv|poetry)/.test(name),
    );
    const own = installs.filter((install) => projectFor(install.folder) === folder);
    const installer = await installerOf(site);
    const isLocked = usable.some((step) => isUnder(folder, step.folder));
    if (installer === "uv") {
      const options = await uvOptions(site, own, tools);
      const command = ["uv sync", ...(isLocked ? ["--locked", ...options] : [...options, "|| true"])].join(" ");
      if (!isLocked || options.length > 0) steps.push({ command, folder });
    } else if (installer === "pip" && venvsOf(site).length === 0) steps.push(...(await pipSteps(site, own, tools)));
  }
  if (steps.length === 0 && usable.length === locked.length) return undefined;
  return [...usable.filter((one) => !steps.some(({ folder }) => folder === one.folder)), ...steps];
};
