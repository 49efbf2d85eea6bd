import { maskCode, narrow } from "../../../core/markdown/inline.ts";
import type { Task } from "../task.ts";

const SYSTEM =
  "(?:fixture|server|service|system|site|instance|environment|cluster|database|db|data|device|hardware|phone|browser|account|api|endpoint|sensor|run|test)s?";
const LIVE = new RegExp(
  [
    String.raw`\b(?:live|real|running|physical|staging|production)[ -](?:[\w-]{1,20} )?${SYSTEM}\b`,
    String.raw`\b(?:on|in|against|to) (?:the )?(?:staging|production|prod)\b(?! code)`,
    String.raw`\b(?:against|on|at) https?://\S{1,200}`,
    String.raw`\b(?:against|with|using|on) (?:the )?(?:\S{1,80} )?fixtures?\b`,
    "ライブ ?(?:フィクスチャ|環境|データ)|フィクスチャ(?:で|を使|に対して)|実機|実環境|実データ|本番(?!コード)|ステージング|検証環境|稼働中の|実際の(?:サーバー?|環境|データ|端末|ブラウザ)",
  ].join("|"),
  "i",
);
const RULED_OUT = /\b(?:no|not|never|without|don't)\b|(?:使わ|触ら|触れ|接続し)(?:ない|ず)|接続せず|不要|なしで/i;

/** The words by which a task has already chosen something live to be checked on. */
export function liveFixtureOf({ subject, text, criteria, mechanism }: Task): string | undefined {
  if (mechanism.kind === "http") return mechanism.url;
  const told = [subject, text, ...criteria, mechanism.kind === "unusable" ? mechanism.text : ""].join("\n");
  for (const clause of narrow(maskCode(told, "_")).split(/[\n。、;,]|\. /)) {
    const found = LIVE.exec(clause);
    if (!found) continue;
    // English says no before the thing, and Japanese after it.
    const around = /^\w/.test(found[0]) ? clause.slice(0, found.index) : clause.slice(found.index);
    if (!RULED_OUT.test(around)) return found[0];
  }
  return undefined;
}
