import type { KeptWorkTree } from "../../engine/unkept-work.ts";
import { firstOf, oneLine, plainText } from "../../findings/text.ts";
import { engineMessages } from "../../messages/engine.ts";
import type { Advice, Language } from "../../messages/language.ts";
import { type Context, warn } from "../context.ts";

export function describeKept({ folder, paths }: KeptWorkTree, lang: Language): Advice {
  return engineMessages[lang].workTreeKept(plainText(folder), oneLine(firstOf(paths), 300));
}

export function warnOfKept(kept: KeptWorkTree | undefined, context: Context): void {
  if (kept) warn(context, { rule: "work-tree-kept", ...describeKept(kept, context.lang) });
}
