const SPEC = String.raw`(?:specs?|specifications?|requirements|standards?|rfc ?\d{0,5})\b`;
const AGREES =
  "(?:match(?:es|ing)?|meets?|meeting|follows?|following|satisf(?:y|ies|ying)|(?:adheres?|adhering|according) to|(?:in line|consistent|aligns?|aligned|agrees?) with|against|per)";
const CONFORMS = new RegExp(
  [
    String.raw`\b(?:conform(?:s|ing|ance|ant|ity)?|compl(?:y|ies|ying|iance|iant))\b`,
    String.raw`\b${AGREES} (?:(?:the|its|our|their) )?(?:[\w.-]{1,30} ){0,2}${SPEC}`,
    "(?:仕様書?|要件|規格|規約|設計書)(?:への|との|[にとをへの])? ?(?:適合|準拠|整合|一致|合致|沿[うっい]|従[うっい]|合[うっわ]|満た|どおり|通り)|準拠|適合性",
  ].join("|"),
  "gi",
);
/** A suite decides these, whatever it is about. */
const TESTS_DECIDE =
  /\b(?:conformance|compliance) (?:tests?|suite)\b|\btests? (?:all )?pass|(?:適合|準拠)性?テスト|テスト[がを](?:全部|すべて)?通/i;

/** The words by which a goal asks that something agree with a specification, which takes a reader to judge. */
export function conformanceIn(text: string): string[] {
  return TESTS_DECIDE.test(text) ? [] : [...new Set(text.match(CONFORMS))];
}
