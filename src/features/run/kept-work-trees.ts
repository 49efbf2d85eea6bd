import { firstOf, oneLine, plainText } from "../../core/findings/text.ts";
import type { Advice, Locale } from "../../core/locale.ts";
import { type Context, warn } from "../../engine/context.ts";
import { engineMessages } from "../../engine/words.ts";
import type { KeptWorkTree } from "../../engine/work-tree/unkept-work.ts";

export function describeKept({ folder, paths }: KeptWorkTree, lang: Locale): Advice {
  return engineMessages[lang].workTreeKept(plainText(folder), oneLine(firstOf(paths), 300));
}

export function warnOfKept(kept: KeptWorkTree | undefined, context: Context): void {
  if (kept) warn(context, { rule: "work-tree-kept", ...describeKept(kept, context.lang) });
}
