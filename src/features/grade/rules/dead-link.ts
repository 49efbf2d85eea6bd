import { folderOf, foldersUpFrom, isInside, joinPath } from "../../../core/contract/paths.ts";
import { oneLine } from "../../../core/findings/text.ts";
import type { DocumentRule, LinkTargets } from "./rule.ts";

const ELSEWHERE = /^(?:[a-z][a-z\d+.-]*:|\/\/)/i;
/** A template's variable, a site generator's alias, or a key that a program looks up. */
const UNRESOLVED = /[{}<>$*]|^[@~]|(?<![A-Za-z\d])_[A-Z][A-Z_]{1,40}_|^[a-z]+[A-Z]\w*$/;
/** GitHub's own pages, reached by climbing out of the file view. */
const PROJECT_PAGE =
  /^(?:\.\.\/){2,}(?:issues|pulls?|wiki|releases|discussions|actions|labels|graphs|commits?)(?:[/?#]|$)/;
/** A browser or GitHub supplies these. */
const ALWAYS_THERE =
  /^(?:|top|readme|l\d+(?:c\d+)?(?:-l\d+(?:c\d+)?)?|[/!].*|:~:.*|(?:user-content-)?fn(?:ref)?[-:\d].*)$/;

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** A site generator serves `guide.md` as `guide`, `guide/` or `guide.html`. */
function sourcesOf(path: string): string[] {
  const stem = path.replace(/\.html?$/, "");
  return [path, `${stem}.md`, `${stem}.mdx`, path.normalize(), path.normalize("NFD")];
}

/** The paths that a link may mean; none if that cannot be told from the repository. */
function placesOf(file: string, from: string): string[] {
  const folder = folderOf(from);
  if (!file.startsWith("/")) return [joinPath(folder, file)].filter(isInside).flatMap(sourcesOf);
  // From the top of a site, whose root may be any folder above. Its routes and assets come from who knows where.
  return /\.md$/i.test(file)
    ? foldersUpFrom(folder)
        .map((top) => joinPath(top, file.slice(1)))
        .filter(isInside)
    : [];
}

const lettersOf = (text: string): string => text.replace(/[^\p{L}]/gu, "");
const byLetters = new WeakMap<ReadonlySet<string>, Map<string, string>>();

/** The first anchor that has the same letters. */
function nearest(anchor: string, anchors: ReadonlySet<string>): string | undefined {
  const index = byLetters.get(anchors) ?? new Map([...anchors].reverse().map((known) => [lettersOf(known), known]));
  byLetters.set(anchors, index);
  const wanted = lettersOf(anchor);
  return wanted === "" ? undefined : index.get(wanted);
}

/** Undefined when it is not there; the root when there is no telling. */
function fileOf(file: string, from: string, site: LinkTargets): string | undefined {
  if (file === "") return from;
  const places = placesOf(file, from);
  return places.length === 0 ? "" : places.find((path) => site.has(path));
}

export const deadLink: DocumentRule = {
  id: "dead-link",
  severity: "major",
  category: "consistency",
  check: ({ page, links, site, words }) =>
    links.flatMap(({ target, line }) => {
      if (ELSEWHERE.test(target) || UNRESOLVED.test(target) || PROJECT_PAGE.test(target)) return [];
      const [, file = "", fragment = ""] = /^([^?#]*)[^#]*#?(.*)/s.exec(target.trim()) ?? [];
      const path = fileOf(decoded(file), page.path, site);
      if (path === undefined) return { line, ...words.deadLink(oneLine(file)) };
      const anchor = decoded(fragment).toLowerCase().normalize();
      const anchors = ALWAYS_THERE.test(anchor) ? undefined : site.anchorsOf(path);
      if (!anchors || anchors.has(anchor) || anchors.has(anchor.replace(/^user-content-/, ""))) return [];
      return { line, ...words.deadAnchor(oneLine(decoded(fragment)), oneLine(file), nearest(anchor, anchors)) };
    }),
};
