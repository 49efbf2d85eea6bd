// The classes and methods of a source file. Reports name no files or lines, and no grammar of ours reads Kotlin.
import { lineFinder } from "../../source/line-finder.ts";
import { blanked, scanTokens } from "../../source/tokens.ts";
import { tokensOf } from "../tokens.ts";

interface Member {
  name: string;
  /** From `@DisplayName`. */
  title?: string;
  line: number;
}

export interface Method extends Member {
  lastLine: number;
  /** Their simple names. */
  annotations: string[];
  hasParameters: boolean;
}

export interface Class extends Member {
  file: string;
  package: string;
  /** The classes around it, and itself. */
  path: Member[];
  /** The simple names of what it extends. */
  parents: string[];
  methods: Method[];
}

interface Word {
  text: string;
  start: number;
}

/** The top of a file, the body of a class, or any other bracket. */
interface Scope {
  declares: boolean;
  owner?: Class;
  /** The class whose header, or the method whose body, is being read. */
  header?: Class;
  method?: Method;
  angles: number;
  title?: string;
  annotations?: string[];
}

const WORD = /`[^`\n]{1,500}`|[\p{L}\p{N}\p{M}_$]+|"+|[{}()@;=.:<>\]]/gu;
const NAME = /^[`\p{L}_$]/u;
const OPENS_CLASS = /^(?:class|interface|object|enum|record|trait)$/;
const DEEPEST = 32;

const unquoted = (literal: string): string =>
  literal
    .replace(/^(?:"""|["'`])|(?:"""|["'`])$/g, "")
    .replace(/\\(?:u([\da-fA-F]{4})|(["'\\$]))/g, (_, code, mark) => mark ?? String.fromCharCode(Number(`0x${code}`)));

export function classesIn(file: string, text: string): Class[] {
  const code = blanked(text, scanTokens(tokensOf(file), text));
  const words = Array.from(code.matchAll(WORD), ({ 0: word, index }): Word => ({ text: word, start: index }));
  const lineOf = lineFinder(text);
  const wordAt = (at: number): string => words[at]?.text ?? "";
  const written = ({ text: word, start }: Word): string => unquoted(text.slice(start, start + word.length));
  const inPackage = /\bpackage[ \t]+([^\s;]+)/.exec(code)?.[1]?.replaceAll("`", "") ?? "";
  const classes: Class[] = [];
  const scopes: Scope[] = [{ declares: true, angles: 0 }];

  function member(scope: Scope, word: Word): Member {
    const { title } = scope;
    Object.assign(scope, { title: undefined, annotations: [], header: undefined, method: undefined, angles: 0 });
    return { name: written(word), line: lineOf(word.start), ...(title && { title }) };
  }

  function lastOfName(start: number): string {
    let at = start;
    while (wordAt(at + 1) === "." && at - start < DEEPEST) at += 2;
    return wordAt(at);
  }

  function titleAfter(at: number): string {
    const near = words.slice(at + 2, at + 22);
    const end = near.findIndex((word) => word.text === ")");
    return near
      .slice(0, end)
      .filter((word) => word.text.startsWith('"'))
      .map(written)
      .join("");
  }

  function read(scope: Scope, word: Word, at: number): void {
    const [before, next] = [wordAt(at - 1), wordAt(at + 1)];
    const isClassName =
      OPENS_CLASS.test(before) &&
      !/^[.:]$/.test(wordAt(at - 2)) &&
      NAME.test(word.text) &&
      word.text !== "class" &&
      (before !== "record" || /^[(<]$/.test(next));
    if (isClassName && scopes.length < DEEPEST) {
      const own = member(scope, word);
      const path = [...(scope.owner?.path ?? []), own];
      scope.header = { ...own, file, package: inPackage, path, parents: [], methods: [] };
      classes.push(scope.header);
    } else if (/^(?:fun|val|var|;)$/.test(word.text)) Object.assign(scope, { header: undefined, method: undefined });
    else if (word.text === "@")
      Object.assign(scope, {
        method: undefined,
        annotations: [...(scope.annotations ?? []).slice(-DEEPEST), lastOfName(at + 1)],
      });
    else if (word.text === "DisplayName" && next === "(") scope.title = titleAfter(at);
    else if (scope.header) {
      scope.angles += Number(word.text === "<") - Number(word.text === ">");
      if (scope.angles === 0 && /^\p{L}/u.test(word.text) && before !== "@") scope.header.parents.push(word.text);
    } else if (next === "(" && /^[`"\p{L}_$]/u.test(word.text) && /^(?!new$)[\p{L}_>\]]/u.test(before)) {
      const traits = { annotations: scope.annotations ?? [], hasParameters: wordAt(at + 2) !== ")" };
      const own = member(scope, word);
      scope.method = { ...own, ...traits, lastLine: own.line };
      scope.owner?.methods.push(scope.method);
    }
  }

  for (const [at, word] of words.entries()) {
    const scope = scopes.at(-1);
    if (!scope) break;
    if (word.text === "{" || word.text === "(") {
      const owner = word.text === "{" ? scope.header : undefined;
      if (owner) scope.header = undefined;
      scopes.push({ declares: owner !== undefined, owner, angles: 0 });
    } else if (word.text === "}" || word.text === ")") {
      if (scopes.length > 1) scopes.pop();
      const outer = scopes.at(-1);
      if (outer?.method) outer.method.lastLine = lineOf(word.start);
      if (outer && word.text === "}") outer.method = undefined;
    } else if (scope.declares) read(scope, word, at);
  }
  return classes;
}

/** As the JVM spells it: `shop.CartTest$Empty`. */
export function binaryName({ package: inPackage, path }: Class): string {
  return (inPackage ? `${inPackage}.` : "") + path.map(({ name }) => name).join("$");
}
