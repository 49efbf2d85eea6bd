import { readFileSync } from "node:fs";
import { factsOf } from "../src/commands/display/summary.ts";
import { displayMessages } from "../src/commands/words/display.ts";
import { type Finding, isForReview, isOpenCriterion } from "../src/core/findings/finding.ts";
import type { RunResult } from "../src/engine/results/result.ts";
import { section, text } from "../src/features/report/markdown-text.ts";
import type { Report } from "../src/features/report/report.ts";
import type { VerifyResult } from "../src/features/verify/verify.ts";
import { storedProofs } from "../src/proof/proof-store.ts";
import { askGit, git } from "../src/system/git/git.ts";
import { headOf, openRepository, type Repository } from "../src/system/git/repository.ts";
import { words } from "./messages.ts";
import { DOCKET, type Docket } from "./prepare.ts";
import { donewhen, type Ending, inOurFolder, lang, variable } from "./runner.ts";
import { findingList } from "./summary.ts";

const headline = (outcome: RunResult["outcome"]): string =>
  `**${outcome}**: ${displayMessages[lang].outcomes[outcome]}`;

/** The workspace is left as it was found, for the steps that come after. */
async function at<Result>(repository: Repository, commit: string, body: () => Promise<Result>): Promise<Result> {
  const branch = await askGit(repository, ["symbolic-ref", "--quiet", "--short", "HEAD"]);
  const was = branch ?? (await headOf(repository)).commit;
  await git(repository, ["checkout", "--quiet", "--detach", commit]);
  try {
    return await body();
  } finally {
    await git(repository, ["checkout", "--quiet", was, "--"]);
  }
}

/** A sign-off in a proof is only its author's word, so here what it signed off is still to be reviewed. */
function withoutSignOff(result: VerifyResult): VerifyResult {
  if (result.acceptedBy === null) return result;
  const held: Finding = { rule: "accepted", severity: "review", ...words.signOff(result.acceptedBy) };
  return { ...result, outcome: "needs-review", violations: [held] };
}

/** `verify` only lists the open criteria of a proof of version 1, which anyone can write. Here they are held. */
function withOpenCriteria(result: VerifyResult): VerifyResult {
  const open = result.notes.filter(isOpenCriterion).map((one): Finding => ({ ...one, severity: "review" }));
  if (open.length === 0 || result.outcome === "refused") return result;
  const notes = result.notes.filter((one) => !isOpenCriterion(one));
  return { ...result, outcome: "needs-review", violations: [...result.violations, ...open], notes };
}

async function verifyClaim(
  repository: Repository,
  { head, mergeBase, verify }: Docket,
): Promise<VerifyResult | undefined> {
  if (!verify) return undefined;
  // `check` may have stored a newer proof of its own.
  for (const { ref } of await storedProofs(repository, head))
    if (ref !== verify.ref) await git(repository, ["update-ref", "-d", ref]);
  const args = [head, "--yes", ...verify.flags];
  const isFolder = (await askGit(repository, ["cat-file", "-t", `${mergeBase}:${verify.folder}`])) === "tree";
  const repeat = (): Promise<VerifyResult> => donewhen("verify", args, isFolder ? verify.folder : "");
  return withOpenCriteria(withoutSignOff(await at(repository, mergeBase, repeat)));
}

function proofSection(verified: VerifyResult | undefined, notes: Finding[]): string {
  if (!verified) return section(words.proof, findingList(notes) || words.noProof);
  const { outcome, title, violations } = verified;
  const facts = outcome === "refused" ? [] : factsOf(verified, lang);
  const said = [text(title), headline(outcome), ...facts].join(" · ");
  return section(words.proof, said, findingList([...violations, ...notes, ...verified.notes]));
}

/**
 * `check` always runs, with the base's gates, and before any command of a proof. So a proof can add to what is asked
 * of a pull request, and never take from it.
 */
export async function judge(): Promise<Ending> {
  const docket: Docket = JSON.parse(readFileSync(DOCKET, "utf8"));
  const { head, check, criteria, notes } = docket;
  const repository = await openRepository(variable("GITHUB_WORKSPACE"), process.env, lang);
  const checked = await at(repository, head, () => donewhen<RunResult>("check", [...criteria, "--yes", ...check]));
  const report =
    checked.runId === null
      ? undefined
      : await donewhen<Report>("report", [checked.runId, `--html=${inOurFolder("report.html")}`]);
  const verified = await verifyClaim(repository, docket);

  const outcomes = [checked.outcome, verified?.outcome ?? (notes.some(isForReview) ? "needs-review" : "proven")];
  const outcome =
    outcomes.find((one) => one !== "proven" && one !== "needs-review") ??
    (outcomes.includes("needs-review") ? "needs-review" : "proven");
  const findings = [...checked.violations, ...(verified?.violations ?? []), ...notes];
  const summary = [
    `# donewhen\n\n${headline(outcome)}`,
    proofSection(verified, notes),
    `---\n\n${words.byTheBase}`,
    // The proof of this check goes with the runner, so nobody could follow the report's last line.
    report?.markdown.replace(/\n\n.*`donewhen verify \w+`\n$/, "\n") ?? findingList(checked.violations),
  ];
  const allowsReview = variable("DONEWHEN_ALLOW_REVIEW").trim().toLowerCase() === "true";
  return {
    passes: outcome === "proven" || (outcome === "needs-review" && allowsReview),
    findings: [...new Map(findings.map((one) => [JSON.stringify([one.file, one.line, one.message]), one])).values()],
    summary: summary.join("\n\n"),
    outputs: { outcome, report: report?.html ?? "" },
  };
}
