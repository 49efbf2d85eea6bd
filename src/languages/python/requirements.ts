// What Python manifests declare. Only names and version ranges are wanted, so the files are scanned and not parsed.
import { nameOf } from "../../core/contract/paths.ts";

const REQUIREMENTS_FILE = /(?:^|\/)(?:[\w.-]*requirements[\w.-]*|requirements\/[\w.-]+)\.(?:txt|in)$/;
/** https://packaging.python.org/en/latest/specifications/dependency-specifiers/, without URLs. */
const REQUIREMENT = /^[A-Za-z0-9][\w.-]*\s*(?:\[[\w\s,.-]*\])?\s*(?:\(?[<>=!~][^;#@]*)?(?:;[^#]*)?$/;
const LIST = /^[ \t]*["']?([\w.-]+)["']?\s*[=:]\s*\[((?:"[^"\n]*"|'[^'\n]*'|#.*|[^\]"'#])*)\]/gm;
const LIST_NAME = /dependencies|_requires?$/;

export function isPythonProject(path: string): boolean {
  return /^(?:pyproject\.toml|setup\.(?:py|cfg))$/.test(nameOf(path));
}

export function isPythonManifest(path: string): boolean {
  return isPythonProject(path) || nameOf(path) === "Pipfile" || REQUIREMENTS_FILE.test(path);
}

/** https://packaging.python.org/en/latest/specifications/name-normalization/ */
export function packageKey(requirement: string): string {
  return (/^[\w.-]*/.exec(requirement)?.[0] ?? "").toLowerCase().replace(/[-_.]+/g, "-");
}

const sectionsOf = (text: string): { title: string; body: string }[] =>
  text.split(/^(?=\[+[\w."'-]+\]+\s*$)/m).map((body) => ({ title: /^\[+([^\]]*)/.exec(body)?.[1] ?? "", body }));

function candidatesIn({ title, body }: { title: string; body: string }): string[] {
  // Poetry and Pipenv have a key for each package.
  if (/^tool\.poetry\..*dependencies$|^(?:dev-)?packages$/.test(title))
    return [...body.matchAll(/^"?([\w.-]+)"?\s*=/gm)].flatMap(([, name = ""]) => (name === "python" ? [] : name));
  if (/^options(?:\.extras_require)?$/.test(title)) {
    const lists = [...body.matchAll(/^([\w.-]+)\s*=(.*(?:\n[ \t]+.*)*)/gm)];
    return lists.flatMap(([, key = "", list = ""]) =>
      title !== "options" || LIST_NAME.test(key) ? list.split("\n") : [],
    );
  }
  return [...body.replace(/[(,{](?=\s*\w+_requires?\s*=)/g, "\n").matchAll(LIST)]
    .filter(([, key = ""]) => LIST_NAME.test(key) || /dependenc/.test(title))
    .flatMap(([, , list = ""]) => [...list.matchAll(/\{.*?\}|#.*|"([^"]*)"|'([^']*)'/g)])
    .map(([, double, single]) => double ?? single ?? "");
}

/** Each as pip takes it, such as `requests>=2`. */
export function requirementsIn(path: string, text: string): string[] {
  const candidates = REQUIREMENTS_FILE.test(path)
    ? text.split("\n").map((line) => line.replace(/(?:^|\s)#.*|\s--hash.*|\\$/g, ""))
    : sectionsOf(text).flatMap(candidatesIn);
  return candidates.map((candidate) => candidate.trim()).filter((candidate) => REQUIREMENT.test(candidate));
}

export function projectNameIn(text: string): string | undefined {
  const own = sectionsOf(text).filter(({ title }) => /^(?:project|tool\.poetry|metadata|)$/.test(title));
  const name = own.map(({ body }) => /(?:^|[(,])\s*name\s*=\s*["']?([\w.-]+)/m.exec(body)?.[1]).find(Boolean);
  return name && packageKey(name);
}
