import type { Finding } from "../../core/findings/finding.ts";
import { oneLine } from "../../core/findings/text.ts";
import { firstLine, type Visit, walk } from "../../languages/source/walk.ts";
import type { Handler, Syntax } from "../../languages/syntax.ts";
import { hasRequest, requestText } from "../request.ts";
import { lineOf } from "../source/changed-files.ts";
import { type SourceFile, sourceFiles, visitsOn } from "../source/parsed.ts";
import { isLog, statementsOf } from "../source/statements.ts";
import type { Guard } from "./guard.ts";

const ASKS_FOR_A_FALLBACK = [
  /\bf(?:all|ell)\w*[ -]?back|\bignor|\bskip|\bgraceful|\btolera|\bsuppress|\bsilent|\bswallow|\bbest[ -]effort|\bretr(?:y|ie)|\blenient/i,
  /\b(?:not|never|no longer|without|instead of|rather than|n't) (?:\w+ )?(?:throw|rais|crash|fail|panic|abort|reject|stop|error)/i,
  /\b(?:invalid|malformed|corrupt\w*|broken|missing|absent|unreadable|unparse?able|unknown|bad|fails?|cannot|can't|no|not)\b[^.\n]{0,80}\b(?:default|empty|false|none|null|nil|undefined|zero|as is|unchanged|left out|continue|goes on)/i,
  /\b(?:defaults?|empty|false|none|null|nil|undefined)\b[^.\n]{0,60}\b(?:invalid|malformed|corrupt|broken|missing|absent|unreadable|fails?|otherwise|cannot|not a)\b/i,
  /フォールバック|無視|スキップ|握りつぶ|再試行|リトライ|(?:既定|デフォルト|初期)(?:値|の設定|設定)?[をにで]|(?:例外|エラー)(?:を|に)(?:投げ|出さ|し|なら|せ)(?:ない|ず)|落ちない|続行|(?:場合|とき|時|なら).{0,30}(?:空|false|None|null|nil|undefined)/,
];
/** Any other call, such as a second try or a clean-up, is something done about the error. */
const MAKES_A_VALUE =
  /^(?:dict|list|set|tuple|str|[A-Z]\w*|\w+(?:::|\.)(?:new|default|copy|clone|assign|to_string|into)|.*\.to_(?:string|owned))$/;

function drops({ body, error, guarded }: Handler, syntax: Syntax): boolean {
  if (!guarded) return false;
  if (!body) return true;
  const statements = statementsOf(body, syntax).filter((statement) => !isLog(statement));
  const visits = statements.flatMap((statement) => walk(statement));
  const works = (visit: Visit): boolean =>
    syntax.isCall(visit) && !MAKES_A_VALUE.test(visit.node.text.slice(0, 200).replace(/^new |\([\s\S]*/g, ""));
  const passesItOn = statements.some(
    ({ node }) => syntax.fails.test(node.text.slice(0, 300)) || /\b[eE]rr\w*\b/.test(node.text),
  );
  const readsIt = error !== undefined && visits.some(({ node }) => node.text === error);
  return !passesItOn && !readsIt && !visits.some(works);
}

/** `isAroundOldCode`: what it guards was there before, and its errors used to reach the caller. */
function droppingHandlers(file: SourceFile): { line: number; isAroundOldCode: boolean }[] {
  const { syntax, added, old } = file;
  const before = old.replace(/\s/g, "");
  return file.read((root) =>
    visitsOn(added, root, syntax).flatMap((visit) => {
      const handler = added.has(firstLine(visit)) ? syntax.handlerOf(visit) : undefined;
      if (!handler || !drops(handler, syntax)) return [];
      const guarded = handler.guarded === visit ? [] : statementsOf(handler.guarded, syntax);
      return [
        {
          line: firstLine(visit),
          isAroundOldCode: guarded.some(({ node }) => before.includes(node.text.replace(/\s/g, ""))),
        },
      ];
    }),
  );
}

export const swallowed: Guard = {
  id: "swallowed",
  condition: 12,
  needs: "green",
  async check(evidence) {
    const words = evidence.words.code;
    const files = await sourceFiles(evidence);
    if (files.length === 0) return { notChecked: words.noKnownSource };
    // With no request, nothing says that a fallback in new code is unwanted.
    const findings = files.flatMap((file) =>
      droppingHandlers(file)
        .filter(({ isAroundOldCode }) => isAroundOldCode || hasRequest(evidence))
        .map(
          ({ line }): Finding => ({
            rule: "swallowed-error",
            severity: "review",
            file: file.path,
            line,
            ...words.swallowed(oneLine(lineOf(file, line), 120)),
          }),
        ),
    );
    const request = findings.length > 0 ? await requestText(evidence) : "";
    const isAskedFor = ASKS_FOR_A_FALLBACK.some((pattern) => pattern.test(request));
    return isAskedFor ? { findings: [], saw: words.fallbackAskedFor } : { findings, saw: words.nothingSwallowed };
  },
};
