// All that an examiner is told of the work: the names that it added, so that a test need not guess them.
import { oneLine } from "../../core/findings/text.ts";
import { scanSource } from "../../languages/source/scan.ts";
import { fieldOf, firstLine, upFrom, type Visit } from "../../languages/source/walk.ts";
import { matches } from "../../languages/table.ts";
import type { Evidence } from "../evidence.ts";
import { type ChangedFile, changedFiles } from "../source/changed-files.ts";
import { functionAround, isGenerated, nameOfFunction, type Parsed, parsed, visitsOn } from "../source/parsed.ts";
import { withoutComments } from "../source/test-body.ts";
import { roleOf } from "../yardstick/names.ts";

export interface Signature {
  path: string;
  name: string;
  /** The declaration, up to its body or its value. */
  text: string;
}

const MOST_SIGNATURES = 200;
const LONGEST = 300;
const HOLDS_MEMBERS =
  /^(?:class|module|\w*(?:class|interface|enum|struct|trait|impl|record|type)_(?:declaration|definition|item|spec))$/;
const NAMES_A_VALUE =
  /^(?:variable_declarator|assignment|(?:const|static)_item|(?:const|var)_spec|const_element|enum_variant|enum_constant|(?:field|property)_(?:declaration|signature))$/;
/** A type or a keyword, a name, and parameters. It serves languages whose grammar we lack. */
const DECLARES =
  /^\s*(?!(?:return|else|new|delete|throw|case|if|while|for|when|co_\w+)\b)(?:[\w:<>,*&[\]]+ )+[*&]*([\w:.~]+) ?\([^;{}]*?\)(?:: [\w.<>?, ]+)?/;

const nameOf = (visit: Visit): Visit | undefined =>
  fieldOf(visit, "name") ?? fieldOf(visit, "left") ?? fieldOf(visit, "type");

function bySyntax({ path, added }: ChangedFile, { read, syntax }: Parsed, code: string): Signature[] {
  const upTo = ({ node }: Visit, end: number): string =>
    code.slice(code.lastIndexOf("\n", node.startIndex) + 1, end).replace(/[{=:\s]+$/, "");
  return read((root) =>
    visitsOn(added, root, syntax).flatMap((visit): Signature[] => {
      const isFunction = syntax.isFunction(visit);
      const isNamed = isFunction || HOLDS_MEMBERS.test(visit.type) || NAMES_A_VALUE.test(visit.type);
      const isInValue = upFrom(visit.parent).some((one) => syntax.isCall(one) || syntax.isTable(one));
      if (!isNamed || isInValue || functionAround(visit, syntax)) return [];
      const name = isFunction ? nameOfFunction(visit) : (nameOf(visit)?.node.text ?? "");
      const body = fieldOf(visit, "body")?.node.startIndex;
      const end = isFunction
        ? (body ?? (fieldOf(visit, "parameters") ?? nameOf(visit))?.node.endIndex)
        : nameOf(visit)?.node.endIndex;
      const lines = code.slice(visit.node.startIndex, end).trimEnd().split("\n");
      if (!name || end === undefined || !lines.some((_, at) => added.has(firstLine(visit) + at))) return [];
      const owners = upFrom(visit.parent).filter(({ type }) => HOLDS_MEMBERS.test(type));
      const place = owners.flatMap((owner) => nameOf(owner)?.node.text ?? []).reverse();
      // One line may hold the bodies of other things too.
      const alone = code.slice(visit.node.startIndex, end);
      const sharesLine = /[;{}]/.test(upTo(visit, visit.node.startIndex));
      const own = !sharesLine ? upTo(visit, end) : alone.includes(name) ? alone : `${name} = ${alone}`;
      return [{ path, name, text: oneLine([...place, own].join(" > "), LONGEST) }];
    }),
  );
}

function byLines({ path, added }: ChangedFile, code: string): Signature[] {
  return code.split("\n").flatMap((line, at) => {
    const [text, name] = (added.has(at + 1) && line.length < LONGEST && DECLARES.exec(line)) || [];
    return text && name ? [{ path, name, text: oneLine(text, LONGEST) }] : [];
  });
}

export async function addedSignatures(evidence: Evidence): Promise<Signature[]> {
  const found: Signature[] = [];
  for (const file of await changedFiles(evidence)) {
    const { path, text, added } = file;
    if (added.size === 0 || !matches("code", path) || roleOf(path) || isGenerated(file)) continue;
    const [source, code] = [await parsed(path, text), withoutComments(text, await scanSource(path, text))];
    found.push(...(source ? bySyntax(file, source, code) : byLines(file, code)));
  }
  // A function that is assigned to a name is seen twice, and the later one has its parameters.
  const isRepeated = ({ path, name, text }: Signature, at: number): boolean =>
    found[at + 1]?.path === path && found[at + 1]?.name === name && Boolean(found[at + 1]?.text.startsWith(text));
  return found.filter((one, at) => !isRepeated(one, at)).slice(0, MOST_SIGNATURES);
}
