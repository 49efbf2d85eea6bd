import type { Fault } from "./fault.ts";
import type { Plain } from "./plain.ts";

const WHOLE =
  /^(?:|tb[acd]|todo|wip|n\/a|none|unknown|no response|xx+|to be (?:determined|defined|decided|confirmed)|(?:acceptance )?(?:criteri(?:on|a)|requirement|item|ac) ?\d*|未定|不明|調査中|検討中|未記入|(?:特に)?なし|(?:受け?入れ?|完了)?(?:条件|基準) ?\d*|(?:あと|後)で(?:書く|記入|記載|決める)|<[^<>]*>|\[[^[\]]*\]|\{[^{}]*\})$/;

// Elsewhere "todo" and 未定 are ordinary words: a todo list, 未定義, 期日が未定のタスク.
const INSIDE =
  /\[needs clarification[^[\]]{0,300}\]?|\btbd\b(?= ?(?:$|[.,;:)\]。、]|ms\b|seconds\b|%|秒|件))|(?<=: ?)(?:\[[^[\]\n]{8,100}\]|<[a-z]+(?: [a-z]+){1,8}>)$|^(?:todo|tbd|fixme) ?:|\bto be (?:determined|decided|defined)(?: later)?(?=$|[.)])|[<[](?:describe|insert|fill in|enter|specify|add|your|ここに)[^<>[\]]{1,200}[>\]]|\blorem ipsum\.*$|(?<=[は:(] ?)(?:未定|要検討|検討中|要確認|要相談)(?=$|[。)]|です)|(?:別途|後日|追って)(?:定義|決定|決める|定める|相談|協議)(?=$|[。)]|する)|[〇○◯]{2}(?=秒|件|%|が|を)/m;

/** Text that stands where a criterion is still to be written, or leaves a blank in one. */
export function findPlaceholder({ text }: Plain): Fault | undefined {
  const core = text.length > 400 ? text : text.replace(/^[\s(.…?_。・-]+|[\s).…?!_。・:-]+$/g, "");
  if (WHOLE.test(core)) return { kind: "placeholder", start: 0, end: text.length };
  const blank = INSIDE.exec(text);
  return blank ? { kind: "placeholder", start: blank.index, end: blank.index + blank[0].length } : undefined;
}
