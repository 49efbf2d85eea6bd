import fc from "fast-check";
import { expect, test } from "vitest";
import { checkWording } from "../../../src/core/wording/check.ts";
import { labelled } from "./labelled.js";

const criterion = fc.constantFrom(...labelled.map(({ text }) => text));
const holds = (...property) => fc.assert(fc.property(...property), { seed: 5, numRuns: 600 });

function outcome(text) {
  const { verifiable, doubtful, fault } = checkWording(text);
  const words = fault && text.slice(fault.start, fault.end).normalize("NFKC").toLowerCase();
  return { verifiable, doubtful, kind: fault?.kind, words };
}

test("a fault comes exactly with an unverifiable text, and its span lies in it", () => {
  const markup = fc.constantFrom("`", "**", "\n- ", '"', "「", "」", "(", "ｶﾞ", "İ", "㍿", "\0", "\ud83d", "¤", " ");
  const piece = fc.oneof(criterion, markup, fc.string({ unit: "binary", maxLength: 4 }));
  holds(fc.array(piece, { maxLength: 4 }), (pieces) => {
    const text = pieces.join("");
    const { verifiable, fault } = checkWording(text);
    expect(fault === undefined).toBe(verifiable);
    if (!fault) return;
    expect(fault.start).toBeGreaterThanOrEqual(0);
    expect(fault.end).toBeLessThanOrEqual(text.length);
    expect(fault.end - fault.start).toBeGreaterThanOrEqual(Math.min(text.length, 1));
  });
});

const widen = (text) => text.replace(/[!-~]/g, (letter) => String.fromCharCode(letter.charCodeAt(0) + 0xfee0));

test.each([
  ["full width", (text) => widen(text).replaceAll(" ", "\u3000")],
  ["upper case", (text) => text.toUpperCase()],
  ["decomposed letters", (text) => text.normalize("NFD")],
  ["CRLF", (text) => `${text.replaceAll("\n", "\r\n")}\r\n`],
])("%s changes nothing", (_, rewrite) => {
  holds(criterion, (text) => {
    expect(outcome(rewrite(text))).toEqual(outcome(text));
  });
});

test("tick marks and list markers change nothing", () => {
  holds(fc.constantFrom("- [ ] ", "* [x] ", "[X] ", "✅ ", "☑️ ", "・", "12. ", "  - "), criterion, (mark, text) => {
    expect(outcome(mark + text)).toEqual(outcome(text));
  });
});
