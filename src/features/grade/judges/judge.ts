import type { Advice } from "../../../core/locale.ts";
import type { GradedDocument } from "../document.ts";

export const RULES = "rules";

/** What came of handing documents to one judge. */
export interface Round {
  /** Each one that was graded, or failed to be, as it now stands. */
  handled: GradedDocument[];
  /** Set when some were never judged. */
  stopped?: Advice & { reason: "budget" | "interrupted" | "agent-error" };
}

export interface Judge {
  /** As `graded_by` has it. */
  name: string;
  /** Stores each result as it comes, so that an interrupted round keeps them. */
  judge(documents: readonly GradedDocument[]): Promise<Round>;
}

/** A judge as the user asked for it. */
export interface Named {
  name: string | undefined;
  command: string | undefined;
  commandFlag: "--judge-cmd" | "--recheck-cmd";
  isFromSettings?: boolean;
}
