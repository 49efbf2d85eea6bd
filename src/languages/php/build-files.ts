// https://getcomposer.org/doc/articles/scripts.md and https://docs.phpunit.de/en/11.5/configuration.html
import { listOf, objectOf, textOf } from "../../core/contract/json.ts";
import { nameOf } from "../../core/contract/paths.ts";
import { type Piece, piecesIn } from "../build-files/outline.ts";
import { contentOf, xmlOutline } from "../build-files/xml.ts";
import { parsePackage, withKeysOf } from "../javascript/package-json.ts";
import type { Overlay, TestChoice } from "../language.ts";
import { captures } from "../manifests.ts";

export const PHPUNIT_FILES = ["phpunit.xml", "phpunit.xml.dist", "phpunit.dist.xml"];
/** With those that `-c` names, such as phpunit-ci.xml. */
export const PHPUNIT_FILE = /^phpunit[\w.-]*\.xml(?:\.dist)?$/;
const MEASURING_KEYS = ["scripts", "autoload-dev"];
const FILTER = /--(?:filter|group|testsuite|exclude-[\w-]+)[ =]+\S+/g;

export const composerOverlay: Overlay = {
  role: "settings",
  part: (text) => JSON.stringify(MEASURING_KEYS.map((key) => parsePackage(text)[key])),
  merge: (work, yardstick) => withKeysOf(work, yardstick, MEASURING_KEYS),
};

export function composerChoice(text: string): TestChoice {
  const filters = Object.entries(objectOf(parsePackage(text).scripts)).flatMap(([name, script]) =>
    // Other scripts often run a part of the tests on purpose.
    /^(?:tests?|phpunit|check|ci)$/.test(name) ? ([script].flat().join("\n").match(FILTER) ?? []) : [],
  );
  return { listed: [], filters };
}

export function phpunitChoice(text: string): TestChoice {
  const pieces = piecesIn(xmlOutline(text));
  const within = (name: string): Piece[] =>
    pieces.filter(({ key }) => key === name).flatMap(({ children }) => children);
  const shown = (piece: Piece, name = piece.key): string => `<${name}>${contentOf(text, piece)}</${name}>`;
  const [inSuites, ofGroups] = [within("testsuite"), within("groups")];
  const groups = (name: string): Piece[] => ofGroups.filter(({ key }) => key === name).flatMap(piecesIn);
  return {
    listed: [...inSuites.filter(({ key }) => key !== "exclude"), ...groups("include")].map((piece) => shown(piece)),
    filters: [
      ...[...inSuites.filter(({ key }) => key === "exclude"), ...groups("exclude")].map((piece) =>
        shown(piece, "exclude"),
      ),
      ...ofGroups.flatMap(({ key }) => (key === "include" ? "<groups><include>" : [])),
      ...(text.match(/\bdefaultTestSuite="[^"]*"/g) ?? []),
    ],
  };
}

/** A bootstrap may also be the library itself, or the autoloader that its users load. */
const SETS_UP = /boot|set_?up|init|test|helper|config|listener|extension/i;

export function filesLoadedBy(path: string, text: string): string[] {
  if (nameOf(path) === "composer.json")
    return listOf(objectOf(parsePackage(text)["autoload-dev"]).files).map((file) => textOf(file));
  const named = PHPUNIT_FILE.test(nameOf(path))
    ? captures(text, /\b(?:bootstrap|file|printerFile)\s*=\s*["']([^"'\n]+)/g)
    : [];
  return named.filter((file) => SETS_UP.test(file));
}
