// What a criterion's own words say about the evidence that it can have.
import type { Contract } from "./contract.ts";
import { examplesIn } from "./examples.ts";

const STAYS = [
  /\b(?:still|unchanged|unaffected|untouched|as (?:it is |they are |it does |they do )?(?:today|now|before)|(?:any|all|every) other)\b/i,
  /\b(?:(?:stays?|remains?) (?:as|the same|so|valid|green|available|intact|compatible)|continues? to|keeps? (?:work|pass|return|behav|its|their)\w*|existing (?:tests|behaviou?r|call\w+|code|api|output|usage)|as (?:it is|they are|it was|they were))\b/i,
  /\b(?:(?:does|do|must|should|will) not|doesn't|don't|never) (?:change|break|regress)s?\b|\bnot (?:changed|affected|broken)\b/i,
  /\bno (?:change|regression)s?\b|\bbackwards?[- ]compatib|^other\b/i,
  /変わらない|変わらず|変えない|変更(?:し|され)ない|そのまま|のまま|(?:これまで|今まで|従来|以前)(?:どおり|通り|と同)|引き続き|影響(?:し|が|は|を受け)ない|既存の(?:テスト|動作|挙動|呼び出し|API)|それ以外|維持/,
];

/** It may hold on the old code too, so a test that passes there can show it. */
export const saysItStays = (criterion: string): boolean => STAYS.some((pattern) => pattern.test(criterion));

/** It asks only that a name is there or is gone, which a test shows without running anything. */
export function isAboutNames(criterion: string): boolean {
  return /\b(?:(?:is|are) (?:(?:re-?)?exported|importable|exposed)|can be imported|(?:package|module|index|library) (?:re-?)?exports|no longer (?:exported|exists?)|is a subclass)\b|(?:エクスポート|公開)され|インポートできる/i.test(
    criterion,
  );
}

const DOCUMENTS = [
  /\b(?:readme|change ?log|docs|documentation|documented|release notes|(?:the|user|our) manual|(?:the|user|\w+ion|upgrade) guide)\b/i,
  /^(?:document|describe|explain) /i,
  /\.(?:md|mdx|rst|adoc)\b`? (?:\w+ )?(?:says|describes|explains|mentions|lists|shows|documents|names|has|contains|gives|links)\b/i,
  /\b(?:described|explained|mentioned|listed) in `?\S+\.(?:md|mdx|rst|adoc)\b/i,
  /ドキュメント(?:に|を更新|が更新|へ)|マニュアル|手順書|変更履歴|リリースノート|\.(?:md|mdx|rst|adoc)`? ?(?:に|へ).*(?:記載|説明|追記|書)/,
];
/** Behaviour with a word on documents at its end, or a program that works on documents, is still behaviour. */
const ALSO_BEHAVIOUR =
  /(?:\band|,) (?:(?:it|this|which|that) )?(?:is |are )?(?:also )?(?:documented|described|explained|mentioned)\b|, and the (?:readme|docs|change ?log)\b|\b(?:generates?|renders?|parses?|prints?|exits?)\b.{0,40}\b(?:readme|change ?log|docs|documentation)\b/i;

export function isAboutDocuments(criterion: string): boolean {
  const isBehaviour = ALSO_BEHAVIOUR.test(criterion) || examplesIn(criterion).some(({ result }) => result);
  const opensWithDocument = /^\W*(?:the )?`?(?:readme|change ?log|docs|documentation)\b/i.test(criterion);
  return DOCUMENTS.some((pattern) => pattern.test(criterion)) && (opensWithDocument || !isBehaviour);
}

/** Such work is asked for no test. */
export function isOnlyAboutDocuments({ criteria, tests }: Pick<Contract, "criteria" | "tests">): boolean {
  return criteria.length > 0 && tests.length === 0 && criteria.every(isAboutDocuments);
}
