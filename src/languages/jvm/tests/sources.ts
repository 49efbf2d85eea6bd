import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { contains } from "../../runners/places.ts";
import { binaryName, type Class, classesIn } from "./declarations.ts";

const SOURCE = /\.(?:java|kt|groovy|scala)$/;
export const BUILD_FILES = ["pom.xml", "build.gradle", "build.gradle.kts"];

function entriesOf(folder: string): { name: string; isFolder: boolean }[] {
  try {
    return readdirSync(folder, { withFileTypes: true })
      .map((entry) => ({ name: entry.name, isFolder: entry.isDirectory() }))
      .sort((a, b) => Number(a.name > b.name) - Number(a.name < b.name));
  } catch {
    return [];
  }
}

/** The files below a folder, but for the product's source and what was built or installed. */
export function filesBelow(folder: string): string[] {
  const entries = entriesOf(folder);
  const isModule = entries.some(({ name }) => name === "src" || BUILD_FILES.includes(name));
  return entries.flatMap(({ name, isFolder }) => {
    const path = join(folder, name);
    if (!isFolder) return path;
    const isBuilt = isModule && /^(?:target|build)$/.test(name);
    return isBuilt || /\/(?:\.[^/]+|node_modules|src\/main)$/.test(path) ? [] : filesBelow(path);
  });
}

function readSource(path: string): string {
  try {
    const bytes = readFileSync(path);
    const text = bytes.toString();
    return text.includes("\ufffd") ? new TextDecoder("shift_jis").decode(bytes) : text;
  } catch {
    return "";
  }
}

/** The classes that may hold tests. A file is read closely only when a class of it is asked for. */
export class Sources {
  private readonly texts = new Map<string, string>();
  private readonly classes = new Map<string, Class[]>();
  private readonly lineages = new Map<Class, Class[]>();
  private readonly filesByName = new Map<string, string[]>();

  constructor(paths: readonly string[], read = readSource) {
    for (const path of paths.filter((one) => SOURCE.test(one))) {
      const text = read(path);
      this.texts.set(path, text);
      const declared = text.matchAll(
        /\b(?:class|interface|object|record|trait)\s{1,40}(?:`([^`\n]{1,500})`|([\p{L}\p{N}_]+))/gu,
      );
      for (const name of new Set(Array.from(declared, ([, quoted, plain]) => quoted ?? plain ?? "")))
        this.filesByName.set(name, [...(this.filesByName.get(name) ?? []), path]);
    }
  }

  textOf(path: string): string {
    return this.texts.get(path) ?? "";
  }

  private classesOf(path: string): Class[] {
    const classes = this.classes.get(path) ?? classesIn(path, this.textOf(path));
    this.classes.set(path, classes);
    return classes;
  }

  private named(name: string): Class[] {
    return (this.filesByName.get(name) ?? []).flatMap((path) =>
      this.classesOf(path).filter((one) => one.name === name),
    );
  }

  /** Two modules may each have a class of this name, and so may two source sets of a module. */
  find(name: string, module: string, sourceSet = "test"): Class | undefined {
    const found = this.named(name.split(/[.$]/).at(-1) ?? "").filter((one) => binaryName(one) === name);
    const within = (folder: string): Class | undefined => found.find(({ file }) => contains(folder, file));
    return within(join(module, "src", sourceSet)) ?? within(join(module, "src")) ?? within(module) ?? found[0];
  }

  isOnlyOfItsName({ path: [outer] }: Class): boolean {
    return this.filesByName.get(outer?.name ?? "")?.length === 1;
  }

  /** The classes inside this one, at any depth, and itself. */
  within(outer: Class): Class[] {
    return this.classesOf(outer.file).filter(({ path }) => path[outer.path.length - 1] === outer.path.at(-1));
  }

  /** The class and all that it extends, nearest first. */
  lineage(start: Class): Class[] {
    const lineage = this.lineages.get(start) ?? this.findLineage(start);
    this.lineages.set(start, lineage);
    return lineage;
  }

  private findLineage(start: Class): Class[] {
    const found = new Set([start]);
    for (const heir of found) {
      const closeness = (one: Class): number =>
        4 * Number(one.file === heir.file) +
        2 * Number(this.textOf(heir.file).includes(`${one.package}.${one.name}`)) +
        Number(one.package === heir.package) +
        sharedStart(one.file, heir.file) / 10_000;
      for (const name of heir.parents) {
        const [parent] = this.named(name)
          .filter((one) => one !== heir)
          .sort((a, b) => closeness(b) - closeness(a));
        if (parent) found.add(parent);
      }
    }
    return [...found];
  }

  /** The outermost classes that a runner has to be given, to run the tests that these files declare. */
  toRun(files: readonly string[]): Class[] {
    const declared = files.flatMap((path) => this.classesOf(path));
    const family = new Set(declared);
    for (const parent of family) {
      const users = [...this.texts].filter(
        ([, text]) => parent.methods.length + parent.parents.length > 0 && text.includes(parent.name),
      );
      for (const one of users.flatMap(([path]) => this.classesOf(path)))
        if (one.parents.includes(parent.name) && this.lineage(one).includes(parent)) family.add(one);
    }
    const outermost = [...family].flatMap(
      ({ file, path }) => this.classesOf(file).find((one) => one.path.at(-1) === path[0]) ?? [],
    );
    return [...new Set(outermost)];
  }
}

function sharedStart(one: string, other: string): number {
  let length = 0;
  while (length < one.length && one[length] === other[length]) length++;
  return length;
}
