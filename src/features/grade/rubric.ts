export const RUBRIC = "grade-rubric-v1";

/** The worst comes first. */
export const SEVERITIES = ["blocker", "major", "minor", "note"] as const;
export const VERDICTS = ["pass", "needs-work", "fail"] as const;
export const CATEGORIES = ["quality", "usability", "consistency", "architecture"] as const;

export type RubricSeverity = (typeof SEVERITIES)[number];
export type RubricVerdict = (typeof VERDICTS)[number];
export type Category = (typeof CATEGORIES)[number];
export type Counts = Record<RubricSeverity, number>;

const WEIGHTS: Readonly<Record<Category, number>> = { quality: 35, usability: 25, consistency: 20, architecture: 20 };
const PASS_SCORE = 70;
export const TOP_LEVEL = 4;
/** In one document. */
export const MOST_FINDINGS = 1000;

export const VIEWPOINTS: ReadonlyMap<string, Category> = new Map([
  ["vp-qe-verifiability", "quality"],
  ["vp-qe-kata-conformance", "quality"],
  ["vp-ux-readability", "usability"],
  ["vp-ux-language-consistency", "usability"],
  ["vp-arc-conciseness", "usability"],
  ["vp-arc-cross-document-consistency", "consistency"],
  ["vp-qe-omissions-consistency", "consistency"],
  ["vp-arc-single-responsibility", "architecture"],
  ["vp-arc-document-structure", "architecture"],
]);

export interface GradeFinding {
  severity: RubricSeverity;
  category: Category;
  rule: string;
  /** Counts from 1, in the file. */
  line?: number;
  message: string;
  fix?: string;
}

/** What a judge says of one category or viewpoint. */
export interface Aspect {
  id: string;
  category: Category;
  level?: number;
  findings: GradeFinding[];
}

export interface Scores {
  verdict: RubricVerdict;
  score: number;
  categories: Record<string, { score: number }>;
  viewpoints: Record<string, { level: number; score: number }>;
  counts: Counts;
}

export function categoryOf(id: string): Category | undefined {
  return VIEWPOINTS.get(id) ?? CATEGORIES.find((category) => category === id);
}

export function countsOf(findings: readonly { severity: RubricSeverity }[]): Counts {
  const counts = { blocker: 0, major: 0, minor: 0, note: 0 };
  for (const { severity } of findings) counts[severity] += 1;
  return counts;
}

export function totalOf({ blocker, major, minor, note }: Counts): number {
  return blocker + major + minor + note;
}

export function byCategory(findings: readonly GradeFinding[]): Aspect[] {
  return CATEGORIES.map((id) => ({
    id,
    category: id,
    findings: findings.filter(({ category }) => category === id),
  })).filter((aspect) => aspect.findings.length > 0);
}

function levelOf({ level = TOP_LEVEL, findings }: Aspect): number {
  const { blocker, major, minor } = countsOf(findings);
  if (blocker > 0) return 0;
  if (major > 0) return Math.min(level, major > 1 ? 1 : 2);
  return Math.min(level, minor > 0 ? 3 : TOP_LEVEL);
}

function verdictOf({ blocker, major }: Counts, score: number): RubricVerdict {
  if (blocker > 0) return "fail";
  return major > 0 || score < PASS_SCORE ? "needs-work" : "pass";
}

export function scoresOf(aspects: readonly Aspect[]): Scores {
  const categories: Scores["categories"] = {};
  let weighted = 0;
  for (const category of CATEGORIES) {
    const levels = aspects.filter((aspect) => aspect.category === category).map(levelOf);
    const score = levels.length > 0 ? Math.round((25 * levels.reduce((a, b) => a + b)) / levels.length) : 100;
    categories[category] = { score };
    weighted += score * WEIGHTS[category];
  }
  const viewpoints: Scores["viewpoints"] = {};
  for (const aspect of aspects)
    if (VIEWPOINTS.has(aspect.id)) viewpoints[aspect.id] = { level: levelOf(aspect), score: 25 * levelOf(aspect) };
  const score = Math.round(weighted / 100);
  const counts = countsOf(aspects.flatMap(({ findings }) => findings));
  return { verdict: verdictOf(counts, score), score, categories, viewpoints, counts };
}
