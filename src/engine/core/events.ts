// The journal's format. The rest of the core takes only types from here, so it loads no library.
import * as z from "zod";
import { claimsSchema } from "../../core/contract/claims.ts";
import { contractSchema, objectId } from "../../core/contract/contract.ts";
import { MECHANISMS, SANDBOX_MODES } from "../../core/contract/sandbox.ts";
import { assessmentSchema, findingSchema } from "../../proof/assessment.ts";
import { examSchema } from "../../proof/exam/exam.ts";
import { acceptanceSchema, approvalSchema } from "../../proof/proof-file.ts";

export const JOURNAL_VERSION = 2;

const revision = z.object({ commit: objectId, tree: objectId });
const cost = z.number().nonnegative().nullable();
const bill = {
  /** Null when any part of it is unknown. */
  costUsd: cost,
  /** The part that is known, of a cost that is not. */
  knownCostUsd: z.number().nonnegative().optional(),
  costIsEstimate: z.boolean().optional(),
};
const agent = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("cli"), name: z.string(), model: z.string().optional() }),
  z.object({ kind: z.literal("command"), command: z.string(), isAcp: z.boolean().optional() }),
]);
const limits = z.object({
  maxTurns: z.int().positive(),
  maxBudgetUsd: z.number().positive(),
  /** The budget came from a flag, so an agent whose spending cannot be counted is stopped. */
  needsCosts: z.boolean().optional(),
  turnTimeoutS: z.number().positive(),
  gateTimeoutS: z.number().positive(),
  /** How often one failure may come up, and how much of it the agent is shown. Only a loop spec sets them. */
  sameFailure: z.int().positive().optional(),
  feedbackLines: z.int().positive().optional(),
  /** Absent where nobody has said anything about it. */
  sandbox: z
    .object({ mode: z.enum(SANDBOX_MODES), writable: z.array(z.string()), readable: z.array(z.string()) })
    .optional(),
});
const outcome = z.enum([
  "proven",
  "needs-review",
  "refused",
  "vacuous",
  "broken-gate",
  "stalled",
  "max-turns",
  "budget",
  "blocked",
  "agent-error",
  "interrupted",
]);
const reason = z.object({ message: z.string(), fix: z.string().optional() });
/** The stamps of the files of claims that other work has left in a conversation's checkout. */
const staleClaims = z.array(z.string()).optional();

/** What confined the step. Release 0.1 had nothing that did. */
const sandbox = z.enum(MECHANISMS).optional();

const task = z.object({
  /** Places in `contracts`, all before its own. */
  blockedBy: z.array(z.int().nonnegative()),
  onFailure: z.enum(["stop-plan", "reopen-continue", "log-continue"]),
  /** In another tool's plan, the format, and what it ticks once the task is proven. */
  marks: z.object({ format: z.string(), names: z.array(z.string()), asked: z.array(z.string()) }).optional(),
  /** What a subagent is asked once the rest is green, one for each target. */
  briefs: z.array(
    z.object({
      target: z.string().optional(),
      afterFirst: z.boolean(),
      evidenceWords: z.array(z.array(z.string())),
      prompt: z.string(),
    }),
  ),
});
/** Each is frozen on the run's base. A task's own base is where the tasks before it left the branch. */
const frozen = z.object({ contract: contractSchema, digest: z.string(), task: task.optional() });

const judged = z.object({
  /** What the base was found from, or what `--base` named. */
  from: z.string(),
  commits: z.int().nonnegative(),
  /** How many files differ from `HEAD`. With any, the subject is a commit of ours that no branch holds. */
  uncommitted: z.int().nonnegative(),
});

/** The proven work of another run, which this run's base holds and the user's branch did not. */
const dependency = z.object({ runId: z.string(), base: objectId, commit: objectId });

/** A file that git could not merge. */
const conflict = z.object({
  path: z.string(),
  /** How many of its lines only look like markers. Null where git could mark nothing, as in a binary or deleted file. */
  lookalikes: z.int().nonnegative().nullable(),
  /** As git left it. */
  oid: objectId.nullable(),
});

/** One contract's work on an earlier base, which has still to be brought to the new one. */
const carriedWork = z.object({
  place: z.int().nonnegative(),
  base: objectId,
  commit: objectId,
  claims: claimsSchema.optional(),
  reviewed: z.array(z.string()),
  /** Those of an earlier move that were never resolved. */
  conflicts: z.array(conflict),
});

/** A run that has landed since this one's base, and the files that it changed. */
const neighbour = z.object({ title: z.string(), gates: contractSchema.shape.gates, paths: z.array(z.string()) });

const found = {
  assessment: assessmentSchema,
  signature: z.string(),
  /** The places among the findings of the reviews that were signed off in earlier work, and the latest sign-off. */
  acceptedBefore: z.object({ places: z.array(z.int()), acceptance: acceptanceSchema }).optional(),
};

const started = z.object({
  type: z.literal("started"),
  version: z.literal([1, JOURNAL_VERSION]),
  runId: z.string(),
  contracts: z.tuple([frozen], frozen),
  /** Of a task plan. `statuses` is the blob of its status file, as it was when the run began. */
  plan: z.object({ title: z.string(), statuses: objectId.nullable() }).optional(),
  base: revision,
  after: z.array(dependency).optional(),
  /** A check has no worker, and judges `subject`. A plan of nothing but gates has neither. */
  worker: agent.nullable(),
  /** In place of a worker, the Stop hook holds a conversation. `found` is what was uncommitted when it was armed. */
  conversation: z.object({ found: z.record(z.string(), objectId.nullable()) }).optional(),
  subject: revision.nullable(),
  judged: judged.optional(),
  /** Edits inside submodules, which a check of the checkout cannot take in. */
  strandedEdits: z.array(z.string()).optional(),
  /** What every assessment lists besides its own findings, such as a step of CI that was left out. */
  notes: z.array(findingSchema).optional(),
  /** What a check was given with `--evidence`. */
  claims: claimsSchema.optional(),
  judge: agent.nullable(),
  examiner: agent.optional(),
  /** Files of the user's checkout that the worker's command needs and the base lacks. */
  workerFiles: z.array(z.string()),
  limits,
  /** What drafting the Plan cost, before the run began. */
  draftCostUsd: cost.optional(),
  draftKnownCostUsd: bill.knownCostUsd,
  draftCostIsEstimate: bill.costIsEstimate,
  approval: approvalSchema,
  notify: z.string().nullable(),
});

export const eventSchema = z.discriminatedUnion("type", [
  started,
  z.object({
    type: z.literal("baseline"),
    verdict: z.enum(["sound", "vacuous", "broken-gate"]),
    findings: z.array(findingSchema),
    /** Of the file that holds the base's test results. */
    digest: z.string(),
    sandbox,
  }),
  z.object({ type: z.literal("published"), branch: z.string(), commit: objectId }),
  z.object({ type: z.literal("turn-started"), turn: z.int(), staleClaims, sandbox }),
  z.object({
    type: z.literal("turn-ended"),
    turn: z.int(),
    stop: z.enum(["done", "timeout", "budget", "failed", "interrupted"]),
    detail: z.string(),
    /** The end of the agent's last message, where that is more than `detail`. */
    said: z.string().optional(),
    blocked: z.string().nullable(),
    ...bill,
    revision,
    strandedEdits: z.array(z.string()),
    unreadable: z.array(z.string()).optional(),
    claims: claimsSchema.optional(),
    claimsFault: z.string().optional(),
    /** A path that the sandbox kept the agent from. */
    denied: reason.optional(),
  }),
  /** The provider turned the worker, the judge or the examiner away. No turn was used. */
  z.object({
    type: z.literal("turned-away"),
    reason,
    /** When to try again, in milliseconds since 1970. Null when only a person can help. */
    until: z.number().nullable(),
    ...bill,
    revision,
    claims: claimsSchema.optional(),
  }),
  z.object({ type: z.literal("waited") }),
  z.object({ type: z.literal("checked"), ...found }),
  z.object({ type: z.literal("exam-set"), exam: examSchema, ...bill }),
  z.object({ type: z.literal("examined"), ...found }),
  /** The user had the exam's files put into the run's commit, which is then proven again. */
  z.object({ type: z.literal("exam-added"), revision }),
  z.object({ type: z.literal("judged"), assessment: assessmentSchema, signature: z.string(), ...bill }),
  z.object({ type: z.literal("briefed"), assessment: assessmentSchema, signature: z.string(), ...bill }),
  z.object({
    type: z.literal("task-ended"),
    outcome,
    reason: reason.nullable(),
    /** Where the branch stands now, with the task's status in it. */
    revision,
    /** The branch that keeps the work of a failed task which the plan goes on without. */
    setAsideOn: z.string().nullable(),
  }),
  z.object({
    type: z.literal("stopped"),
    outcome,
    reason: reason.nullable(),
    /** About a plan as a whole. Only journals of release 0.1 have them. */
    notes: z.array(findingSchema).optional(),
  }),
  z.object({ type: z.literal("resumed"), limits, hint: z.string().nullable(), staleClaims }),
  z.object({
    type: z.literal("rebased"),
    base: revision,
    /** A landing changes nothing that the user sees of the run until a `published` event follows it. */
    isLanding: z.boolean(),
    limits,
    hint: z.string().nullable(),
    carried: z.array(carriedWork),
    neighbours: z.array(neighbour),
    /** The blob of a plan's status file, where the new base has changed it. */
    statuses: objectId.optional(),
  }),
  z.object({ type: z.literal("carried"), revision, conflicts: z.array(conflict), findings: z.array(findingSchema) }),
  z.object({
    type: z.literal("accepted"),
    acceptance: acceptanceSchema,
    /** Set where only tasks that the plan has gone past were held: its last commit, made again with them ticked. */
    revision: revision.optional(),
  }),
]);

export type Event = z.infer<typeof eventSchema>;
export type EventOf<Type extends Event["type"]> = Extract<Event, { type: Type }>;
export type CarriedWork = z.infer<typeof carriedWork>;
export type Conflict = z.infer<typeof conflict>;
export type Dependency = z.infer<typeof dependency>;
export type Judged = z.infer<typeof judged>;
export type Limits = z.infer<typeof limits>;
export type Outcome = z.infer<typeof outcome>;
export type Reason = z.infer<typeof reason>;
type Assignment = Omit<z.infer<typeof frozen>, "digest">;
/** A run's contracts, each task with its place in the plan. */
export type Assignments = readonly [Assignment, ...Assignment[]];
