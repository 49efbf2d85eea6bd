import * as z from "zod";

const text = z.string().trim().min(1);
const list = z.union([text, z.array(text)]).transform((value) => [value].flat());

export const settingsSchema = z
  .strictObject({
    version: z.literal(1).describe("The format of this file."),
    agent: text.describe("claude, codex or gemini; NAME:MODEL picks a model."),
    agentCmd: text.describe("Any shell command as the agent. It gets the prompt on standard input."),
    verifier: text.describe("The judge of green commits: an agent's name, or none."),
    verifierCmd: text.describe("Any shell command as the judge."),
    gate: list.describe("The gates, where neither --gate nor a Plan gives one."),
    setup: list.describe("Commands that install dependencies, in place of those found from the lockfile; or none."),
    carry: list.describe("Ignored files to copy from your checkout, from the repository's root."),
    knownFailures: list.describe("Tests that may go on failing."),
    passEnv: list.describe("GitHub and model credentials that gates and set-up may see, by variable name."),
    maxTurns: z.int().positive(),
    maxBudget: z.number().positive().describe("In US dollars."),
    turnTimeout: z.number().positive().describe("In seconds."),
    gateTimeout: z.number().positive().describe("In seconds."),
    notify: text.describe("A command that gets the result on standard input when a run ends or starts to wait."),
  })
  .partial()
  .meta({ title: "donewhen.yaml" });

export type Settings = z.infer<typeof settingsSchema>;
