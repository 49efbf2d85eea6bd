import { isOnlyAboutDocuments } from "../core/contract/criterion-kinds.ts";
import type { Finding } from "../core/findings/finding.ts";
import type { Revision } from "../system/git/repository.ts";
import { diffTrees } from "../system/git/trees.ts";
import { assess } from "./assess.ts";
import type { Assessment } from "./assessment.ts";
import { type Baseline, calibrate, isRed } from "./baseline.ts";
import { brokenGates } from "./broken-gate.ts";
import { brokenSince } from "./broken-since.ts";
import { weighedCriteria } from "./criteria/weigh.ts";
import type { Evidence, Uncommitted } from "./evidence.ts";
import type { GateRunner } from "./gates/gate-runner.ts";
import { isGreen, resultsOf } from "./gates/suite.ts";
import { criteria as criteriaGuard } from "./guards/criteria.ts";
import { redGateFinding } from "./guards/green.ts";
import type { Guard, Verdict } from "./guards/guard.ts";
import { guardMessagesOfCheck } from "./guards/words/check.ts";
import { guardMessages } from "./guards/words.ts";
import { type Measured, measureCommit } from "./measure-commit.ts";
import { filesOf, isNamed, type Results } from "./results.ts";
import { baselineMessages } from "./words/baseline.ts";
import { isProse } from "./yardstick/names.ts";
import { findTouched } from "./yardstick/touched.ts";

/** Whether work can start from the base, and what is red there. */
export interface BaseVerdict {
  verdict: "sound" | "vacuous" | "broken-gate";
  findings: Finding[];
}

interface Judged {
  key: string;
  evidence: Evidence;
  verdicts: Map<Guard, Verdict>;
  setup: string[];
}

/** Judges commits against one contract. It serves `run`, `check` and `verify` alike, and never calls an agent. */
export class Prover {
  private readonly before: Results;
  private readonly baseIsRed: boolean;
  /** The last commit that was judged. A turn that changes nothing but its claims runs no gate. */
  private last: Judged | undefined;

  constructor(
    private readonly gateRunner: GateRunner,
    private readonly facts: Pick<
      Evidence,
      "base" | "baseline" | "digests" | "withheld" | "earlier" | "owesClaims" | "isOfCheck"
    >,
  ) {
    calibrate(gateRunner, facts.baseline);
    this.before = resultsOf(facts.baseline.suite);
    this.baseIsRed = isRed(facts.baseline, gateRunner.gateContext.contract.knownFailures);
  }

  get baseline(): Baseline {
    return this.facts.baseline;
  }

  baseVerdict(): BaseVerdict {
    const { gateRunner, baseline, before } = this;
    const { contract, repository } = gateRunner.gateContext;
    const broken = brokenGates(gateRunner, baseline);
    if (broken.length > 0) return { verdict: "broken-gate", findings: broken };
    const [words, guardWords] = [baselineMessages[repository.lang], guardMessages[repository.lang]];
    const unmatched = contract.knownFailures.filter(
      (name) => !before.tests.some((test) => isNamed(test, name)) && !before.failedToLoad(name),
    );
    const notes: Finding[] = [
      ...baseline.flaky.map((id) => ({ rule: "flaky-test", severity: "note" as const, ...guardWords.flaky(id) })),
      ...unmatched.map((name) => ({ rule: "known-failure", severity: "advice" as const, ...words.noSuchTest(name) })),
    ];
    // Where a person is the only gate, there is nothing that could be red.
    const mustBeRed = contract.mode === "fix" && this.newTests() === "no" && baseline.suite.gates.length > 0;
    if (mustBeRed && !this.baseIsRed && this.facts.withheld === 0) {
      return { verdict: "vacuous", findings: [{ rule: "vacuous", severity: "blocker", ...words.vacuous }, ...notes] };
    }
    const red = this.baseIsRed ? baseline.suite.gates.filter(({ green }) => !green) : [];
    return {
      verdict: "sound",
      findings: [...red.map((run) => redGateFinding({ words: guardWords, contract, gateRunner }, run)), ...notes],
    };
  }

  async prove(revision: Revision, uncommitted: Uncommitted = {}): Promise<Assessment> {
    const { evidence, verdicts, setup } = await this.measured(revision, uncommitted);
    evidence.experiments.delete(weighedCriteria);
    verdicts.delete(criteriaGuard);
    return { ...(await assess({ ...evidence, uncommitted }, verdicts, setup)), ...revision };
  }

  /** Of a commit that has been found green. The gates run again only if another was judged since. */
  async evidenceOf(revision: Revision): Promise<Evidence> {
    return (await this.measured(revision, {})).evidence;
  }

  private async measured(revision: Revision, uncommitted: Uncommitted): Promise<Judged> {
    const work = await this.withoutStatuses(revision);
    const key = JSON.stringify([work.tree, uncommitted.strandedEdits ?? [], uncommitted.unreadable ?? []]);
    if (this.last?.key !== key) {
      const evidence = await this.gather(work, uncommitted);
      this.last = {
        key,
        evidence,
        verdicts: new Map(),
        setup: this.gateRunner.clean.installed?.steps.map(({ command }) => command) ?? [],
      };
    }
    return this.last;
  }

  /** What this base has broken since that of an earlier proof, and the commit that was last judged has not mended. */
  brokenSince(earlier: Assessment): string[] {
    const { suite, flaky } = this.baseline;
    const excused = [...this.gateRunner.gateContext.contract.knownFailures, ...flaky];
    const names = suite.gates.flatMap((without, place) =>
      brokenSince(earlier, place, { without, withWork: this.last?.evidence.suite.gates[place], excused }),
    );
    return [...new Set(names)];
  }

  /** So a proof holds whatever the plan's status file says, and no gate can pass by reading "completed" in it. */
  private async withoutStatuses(revision: Revision): Promise<Revision> {
    const { contract, baseAnalysis } = this.gateRunner.gateContext;
    const file = contract.task?.statusFile;
    return file ? this.gateRunner.derive(revision, new Map([[file, baseAnalysis.baseFiles.get(file)]])) : revision;
  }

  private newTests(): Evidence["newTests"] {
    const { contract, baseAnalysis } = this.gateRunner.gateContext;
    if (contract.mode === "refactor" || contract.mode === "gate-only") return "no";
    if (
      contract.mode === "new-tests" ||
      baseAnalysis.reach.awaitsTests ||
      contract.tests.length + baseAnalysis.newTestFiles.length > 0
    )
      return "demands";
    // Documents are their own evidence, so work on them may start from a green base.
    const mayStartGreen = contract.mode === "auto" || (!contract.task && isOnlyAboutDocuments(contract));
    return mayStartGreen && !this.baseIsRed && this.facts.withheld === 0 ? "hopes" : "no";
  }

  private async gather(revision: Revision, uncommitted: Uncommitted): Promise<Evidence> {
    const { gateRunner, before, baseIsRed, baseline, facts } = this;
    const { repository, contract, baseAnalysis } = gateRunner.gateContext;
    const unchanged: Measured = { suite: baseline.suite, flaky: baseline.flaky, rewritten: [], created: [] };
    const diffing = diffTrees(repository, facts.base.tree, revision.tree);
    // It is awaited below. A failure must not go unhandled while the gates run.
    diffing.catch(() => {});
    const measured =
      revision.tree === facts.base.tree ? unchanged : await measureCommit(gateRunner, revision.commit, baseline);
    const changes = await diffing;
    const after = resultsOf(measured.suite);
    const lintIsRed =
      !isGreen(baseline.suite) &&
      baseIsRed &&
      before.with("failed").length + before.loadErrors.length + baseAnalysis.newTestFiles.length === 0;
    const testFiles = new Set(filesOf([...before.tests, ...after.tests]));
    const touched = isGreen(measured.suite)
      ? await findTouched(repository, changes, {
          contract,
          reach: baseAnalysis.reach,
          loaded: await baseAnalysis.loadedBySettings(),
          testFiles,
          lintIsRed,
        })
      : [];
    const isProseAsAsked =
      facts.owesClaims && isOnlyAboutDocuments(contract) && changes.every(({ path }) => isProse(path));
    const context = {
      repository,
      contract,
      gateRunner,
      words: (facts.isOfCheck ? guardMessagesOfCheck : guardMessages)[repository.lang],
      newTests: isProseAsAsked ? ("no" as const) : this.newTests(),
    };
    return {
      ...facts,
      ...measured,
      ...context,
      revision,
      changes,
      baseIsRed,
      lintIsRed,
      before,
      after,
      uncommitted,
      touched,
      experiments: new Map(),
    };
  }
}
