import { posix } from "node:path";

/** A path from the repository's root, as git writes it. The root itself is "". */
export function joinPath(...parts: string[]): string {
  return posix
    .join(...parts)
    .replace(/\/$/, "")
    .replace(/^\.$/, "");
}

export function folderOf(path: string): string {
  return joinPath(posix.dirname(path));
}

export function nameOf(path: string): string {
  return posix.basename(path);
}

/** Is `path` the same as `parent`, or below it? */
export function isUnder(path: string, parent: string): boolean {
  return parent === "" || path === parent || path.startsWith(`${parent}/`);
}

/** Does a relative path stay in the work tree, and out of git's own folder? */
export function isInside(path: string): boolean {
  return (
    !/^(?:[\\/]|[a-z]:[\\/])|\0/i.test(path) && !path.split(/[\\/]/).some((part) => /^(?:\.\.|\.git)$/i.test(part))
  );
}

/** The folder and each one above it, up to the root. */
export function foldersUpFrom(folder: string): string[] {
  return folder === "" ? [""] : [folder, ...foldersUpFrom(folderOf(folder))];
}

const TEST_FOLDER = /(?:^|\/)(?:tests?|__tests__)\//i;
const TEST_NAME = /(?:\.(?:test|spec)(?:-d)?\.|_test\.)[^/]+$|(?:^|\/)test_[^/]+$/i;

/** Is this path a test, or part of a folder of tests? */
export function isTestFile(path: string): boolean {
  return TEST_FOLDER.test(path) || TEST_NAME.test(path);
}
