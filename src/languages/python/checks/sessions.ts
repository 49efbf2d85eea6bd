// Tox, Nox and pre-commit make environments of their own, in which our probes are not loaded. So the commands that
// they would run are taken in their place.
import { type JsonObject, listOf, objectOf, textOf } from "../../../core/contract/json.ts";
import { joinPath } from "../../../core/contract/paths.ts";
import { shellWord } from "../../../core/findings/text.ts";
import type { Callee, Site } from "../../checks.ts";
import { captures } from "../../manifests.ts";
import { textAt, tomlAt } from "./project.ts";

/** One of tox's environments: https://tox.wiki/en/stable/config.html. Each setting is a list of lines. */
type Settings = Record<string, string[]>;

const IS_INTERPRETER = /^(?:py|\d|\$)/;
const HOOKS: Readonly<Record<string, string>> = {
  ruff: "ruff check .",
  "ruff-check": "ruff check .",
  "ruff-format": "ruff format --check .",
  black: "black --check .",
  flake8: "flake8",
};

function iniSections(text: string): Map<string, Settings> {
  const sections = text
    .replace(/\\\r?\n\s*/g, "")
    .replace(/^\s*[#;].*/gm, "")
    .split(/^(?=\[.*\]\s*$)/m);
  return new Map(
    sections.map((body) => {
      const entries = [...body.matchAll(/^(\w+)[ \t]*=(.*(?:\r?\n(?:[ \t].*)?)*)/gm)].map(
        ([, key = "", value = ""]) => [
          key.replaceAll("_", ""),
          // A line such as `py38: x` is for some environments only.
          value
            .split("\n")
            .map((line) => line.trim())
            .filter((line) => line && !/^[\w!,{}.-]+: /.test(line)),
        ],
      );
      return [/^\[(.*)\]/.exec(body)?.[1] ?? "", Object.fromEntries(entries)];
    }),
  );
}

function tomlSettings(table: unknown): Settings {
  const wordsOf = (word: unknown): unknown[] => (typeof word === "string" ? [word] : listOf(objectOf(word).default));
  const lineOf = (entry: unknown): string =>
    Array.isArray(entry)
      ? entry
          .flatMap(wordsOf)
          .map(textOf)
          .map((word) => (word.includes("{") ? word : shellWord(word)))
          .join(" ")
      : textOf(entry);
  const entries = Object.entries(objectOf(table));
  return Object.fromEntries(
    entries.map(([key, value]) => [key.replaceAll("_", ""), (Array.isArray(value) ? value : [value]).map(lineOf)]),
  );
}

async function toxSections(site: Site): Promise<Map<string, Settings>> {
  const inProject = objectOf(objectOf((await tomlAt(site, "pyproject.toml")).tool).tox);
  const ini = (await textAt(site, "tox.ini")) || textOf(inProject.legacy_tox_ini);
  if (ini) return iniSections(ini);
  const table: JsonObject = { ...inProject, ...(await tomlAt(site, "tox.toml")) };
  const named = Object.entries(objectOf(table.env)).map(
    ([name, one]) => [`testenv:${name}`, tomlSettings(one)] as const,
  );
  return new Map([["tox", tomlSettings(table)], ["testenv", tomlSettings(table.env_run_base)], ...named]);
}

function substituted(line: string): string {
  return line
    .replace(/\{posargs:?([^{}]*)\}|\[\]/g, "$1")
    .replace(/\{(?:env_?python|base_?python)\}/g, "python")
    .replace(/\{(?:toxinidir|tox_root)\}/g, ".")
    .replace(/(?: --?[\w-]+)? (?!-)\S*\{[^{}]*\}\S*| -\S*\{[^{}]*\}\S*/g, "")
    .trim();
}

function valuesOf(args: string[], flag: RegExp): string[] {
  const words = args.flatMap((word) => /^(-e|--\w+=)(.+)/.exec(word)?.slice(1) ?? word);
  return words.filter((_, at) => flag.test(words[at - 1] ?? "")).flatMap((word) => word.split(","));
}

async function tox(args: string[], site: Site): Promise<Callee[]> {
  const sections = await toxSections(site);
  const asked = valuesOf(args, /^-e$/);
  const listed = (sections.get("tox")?.envlist ?? []).flatMap((line) => line.split(/,\s*/));
  const names = asked.length > 0 ? asked : ["py", ...listed.filter((name) => sections.has(`testenv:${name}`))];
  return names.map((name) => {
    const own = sections.get(`testenv:${name}`);
    const settings = { ...sections.get("testenv"), ...own };
    const { commands = [], deps = [], extras = [], dependencygroups = [], setenv = [], changedir = [] } = settings;
    const wanted = [
      ...deps
        .map(substituted)
        .filter((line) => !line.includes("{"))
        .flatMap((line) => /^(-[rc]) *(.*)/.exec(line)?.slice(1) ?? line.replace(/ +#.*/, "")),
      ...(extras.length > 0 ? [`.[${extras.join(",")}]`] : []),
      ...dependencygroups.flatMap((group) => ["--group", group]),
    ];
    const variables = setenv.flatMap((line) => {
      const [, key, value = ""] = /^(\w+) *= *([^{]*)$/.exec(substituted(line)) ?? [];
      return key && !key.startsWith("COVERAGE") ? `export ${key}=${shellWord(value)}` : [];
    });
    const into = changedir.map(substituted).map((folder) => `cd ${shellWord(folder.replace("{", "$"))}`);
    const lines = commands.filter((line) => !line.startsWith("-")).map(substituted);
    const script = [`pip install ${wanted.map(shellWord).join(" ")}`, ...variables, ...into, ...lines].join("\n");
    return { name: !own || IS_INTERPRETER.test(name) ? "" : name, folder: site.folder, script };
  });
}

/** Only calls whose arguments are all written out, but for the session's own. */
async function nox(args: string[], site: Site): Promise<Callee[]> {
  const asked = valuesOf(args, /^(?:-s|-e|--sessions?=?)$/).map((name) => name.replace(/-[\d$].*/, ""));
  return (await textAt(site, "noxfile.py")).split(/^(?=def )/m).flatMap((body) => {
    const name = /^def (\w+)\(session/.exec(body)?.[1];
    if (!name || (asked.length > 0 && !asked.includes(name))) return [];
    const calls = body.matchAll(
      /^ {4}session\.(run|install)\(((?:\s*(?:"[^"\n]*"|'[^'\n]*'|\*session\.posargs),?)+)\s*\)/gm,
    );
    const lines = [...calls].map(([, method, given = ""]) => {
      const words = captures(given, /"([^"]*)"|'([^']*)'/g)
        .map(shellWord)
        .join(" ");
      return method === "run" ? words : `pip install ${words}`;
    });
    return { name, folder: site.folder, script: lines.join("\n") };
  });
}

/** Its hooks rewrite files, so only the linters that we know are taken, in the form that checks. */
async function preCommit(site: Site): Promise<Callee[]> {
  const settings = (await site.files.read(joinPath(site.folder, ".pre-commit-config.yaml"))) ?? "";
  const lines = captures(settings, /^\s*- id: *([\w-]+)/gm).flatMap(
    (id) => (Object.hasOwn(HOOKS, id) && HOOKS[id]) || [],
  );
  return [{ name: "", folder: site.folder, script: lines.join("\n") }];
}

export async function follow(words: string[], site: Site): Promise<Callee[] | undefined> {
  const [program, ...args] = /^python/.test(words[0] ?? "") && words[1] === "-m" ? words.slice(2) : words;
  if (program === "tox") return tox(args, site);
  if (program === "nox") return nox(args, site);
  return /^(?:pre.commit|prek)$/.test(program ?? "") && args[0] === "run" ? preCommit(site) : undefined;
}
