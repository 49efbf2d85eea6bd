import { past } from "../source/tokens.ts";
import { DEEPEST, type Piece, rootOf } from "./outline.ts";

/** The elements of a document, each with its name as its key. */
export function xmlOutline(text: string): Piece {
  const root = rootOf(text);
  const open = [root];
  const marks = /<!--|<!\[CDATA\[|<(\/?)([\w:.-]+)(?![\w:.-])[^<>]*>/g;
  for (let mark = marks.exec(text); mark && open.length < DEEPEST; mark = marks.exec(text)) {
    const [tag, closes, key] = mark;
    const [parent = root, end] = [open.at(-1), marks.lastIndex];
    if (key === undefined) marks.lastIndex = past(text, end, tag === "<!--" ? "-->" : "]]>");
    else if (!closes) {
      const piece: Piece = { key, start: mark.index, end, inside: end, children: [] };
      parent.children.push(piece);
      if (!tag.endsWith("/>")) open.push(piece);
    } else if (parent !== root) {
      parent.end = end;
      open.pop();
    }
  }
  return root;
}

/** The text of an element that holds no other. */
export function contentOf(text: string, { inside, end }: Piece): string {
  return text.slice(inside, end).split("<", 1)[0]?.trim() ?? "";
}
