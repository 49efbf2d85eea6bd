import * as z from "zod";
import { SANDBOX_MODES } from "../../core/contract/sandbox.ts";

const text = z.string().trim().min(1);
const list = z.union([text, z.array(text)]).transform((value) => [value].flat());

const grade = z
  .strictObject({
    paths: list.describe("The documents, where neither --path nor --target names any: files, folders or globs."),
    targets: z.record(text, list).describe("Named sets of files, folders or globs, for --target."),
    judge: text.describe("rules, claude, codex, gemini, opencode, copilot or qwen; NAME:MODEL picks a model."),
    judgeCmd: text.describe("Any shell command as the judge of documents."),
    frontMatter: z.boolean().describe("Write each grade in its document too."),
    recheckMaxFindings: z.int().min(0).describe("A pass with this many findings or fewer goes to the second judge."),
  })
  .partial();

export const settingsSchema = z
  .strictObject({
    version: z.literal(1).describe("The format of this file."),
    agent: text.describe("claude, codex, gemini, opencode, copilot or qwen; NAME:MODEL picks a model."),
    agentCmd: text.describe("Any shell command as the agent. It gets the prompt on standard input."),
    agentAcp: text.describe("Any command that speaks the Agent Client Protocol, as the agent."),
    verifier: text.describe("The judge of green commits: an agent's name, or none."),
    verifierCmd: text.describe("Any shell command as the judge."),
    verifierAcp: text.describe("Any command that speaks the Agent Client Protocol, as the judge."),
    examiner: text.describe("Who writes tests from the issue, without seeing the work: an agent's name, or none."),
    examinerCmd: text.describe("Any shell command as the examiner."),
    examinerAcp: text.describe("Any command that speaks the Agent Client Protocol, as the examiner."),
    gate: list.describe("The gates, where neither --gate nor a Plan gives one."),
    setup: list.describe("Commands that install dependencies, in place of those found from the lockfile; or none."),
    carry: list.describe("Ignored files to copy from your checkout, from the repository's root."),
    knownFailures: list.describe("Tests that may go on failing."),
    passEnv: list.describe("GitHub and model credentials that gates and set-up may see, by variable name."),
    sandbox: z.enum(SANDBOX_MODES).describe("With off, agents, set-up and gates run as you."),
    writable: list.describe("More paths that agents, set-up and gates may write."),
    readable: list.describe("Keys and logins that agents, set-up and gates may read."),
    maxTurns: z.int().positive(),
    maxBudget: z.number().positive().describe("In US dollars."),
    turnTimeout: z.number().positive().describe("In seconds."),
    gateTimeout: z.number().positive().describe("In seconds."),
    notify: text.describe("A command that gets the result on standard input when a run ends or starts to wait."),
    grade: grade.describe("For donewhen grade."),
  })
  .partial()
  .meta({ title: "donewhen.yaml" });

export type Settings = z.infer<typeof settingsSchema>;
