import { fold } from "../markdown/inline.ts";
import type { Fault } from "./fault.ts";
import { anyOf } from "./words/vocabulary.ts";

const WORDS = `tb[acd], todo, wip, n/a, unknown, no response, xxx+, to be (?:determined|defined|decided|confirmed), <[^<>]*>,
  未定, 不明, 調査中, 検討中, 未記入, あとで(?:書く|記入|記載|決める), 後で(?:書く|記入|記載|決める)`;
const ANYWHERE = new RegExp(String.raw`^[-–—;?.。…・([\s]*${anyOf(WORDS)}?[.。!?)\]\s]*$`);

/** What a template leaves behind. As the value of a field, these can be meant. */
const AS_CRITERION = new RegExp(
  `^${anyOf(String.raw`none, (?:acceptance )?(?:criteri(?:on|a)|requirement|item|ac) ?(?:\d+ is met|\d*), \[[^[\]]*\], \{[^{}]*\},
    (?:特に)?なし, \(?(?:受け?入れ?|完了|必須|非?機能)?(?:条件|基準|要件) ?\d*\)?`)}[.。]?$`,
);

// Elsewhere "todo" and 未定 are ordinary words: a todo list, 未定義, 期日が未定のタスク.
const BLANK = new RegExp(
  anyOf(String.raw`\[needs clarification[^[\]]{0,300}\]?, tbd(?<![\w/]...)(?= ?(?:$|[.;:)\]。、]|ms\b|seconds\b|%|秒|件)), ^(?:todo|tbd|fixme) ?:, shall (?:\[[a-z/ ]{1,30}\]|\{\{\w{1,30}\}\})\.?$,
    to be(?<!\w.{5}) (?:determined|decided|defined)(?: later)?(?=$|[.)]), [<[](?:describe |insert |fill in |specify |ここに)[^<>[\]]{1,200}[>\]],
    [<[](?<=: ?.)[a-z]+(?: [a-z]+){2,8}[>\]]$, (?:未定(?<=[は:(] ?..)|(?:要検討|検討中|要確認|要相談)(?<=[は:(] ?...))(?=$|[。)]|です),
    (?:別途|後日|追って)(?:定義|決定|決める|定める|相談|協議)(?=$|[。)]|する), [〇○◯]{2}(?=秒|件|%)`),
  "m",
);

/** Blank, or a word that only holds the place of a value. */
export function isPlaceholder(value: string): boolean {
  if (value === "") return true;
  if (value.length > 200) return false;
  return ANYWHERE.test(fold(value));
}

/** In plain text: what stands where a criterion is still to be written, or leaves a blank in one. */
export function findPlaceholder(plain: string): Fault | undefined {
  if (isPlaceholder(plain) || AS_CRITERION.test(plain)) return { kind: "placeholder", start: 0, end: plain.length };
  const blank = BLANK.exec(plain);
  return blank ? { kind: "placeholder", start: blank.index, end: blank.index + blank[0].length } : undefined;
}
