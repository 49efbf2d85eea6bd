import { readFileSync } from "node:fs";
import * as z from "zod";
import { objectId } from "../src/core/contract/contract.ts";
import { InputError } from "../src/core/findings/errors.ts";
import { oneLine } from "../src/core/findings/text.ts";
import { issueStateSchema } from "../src/github/reply.ts";
import { words } from "./messages.ts";
import { variable } from "./runner.ts";

const body = z.string().nullish();

export const issueEvent = z.object({
  issue: issueStateSchema.extend({
    number: z.int(),
    title: z.string(),
    body,
    labels: z.array(z.object({ name: z.string() })).nullish(),
  }),
});

const pullRequestEvent = z.object({
  pull_request: z.object({
    body,
    base: z.object({ ref: z.string(), sha: objectId }),
    // A fork that was deleted is null.
    head: z.object({ sha: objectId, repo: z.object({ full_name: z.string() }).nullish() }),
  }),
});

export type PullRequest = z.infer<typeof pullRequestEvent>["pull_request"];

// https://docs.github.com/en/webhooks/webhook-events-and-payloads#merge_group
const mergeGroupEvent = z.object({
  merge_group: z.object({ head_sha: objectId, base_sha: objectId, base_ref: z.string() }),
});

/** What is to be merged. A merge queue's commit is GitHub's own, so it comes with no pull request and no proof. */
export function readChange(): Pick<PullRequest, "base" | "head"> & { pull?: PullRequest } {
  if (variable("GITHUB_EVENT_NAME") === "pull_request") {
    const pull = readEvent(pullRequestEvent).pull_request;
    return { ...pull, pull };
  }
  const group = readEvent(mergeGroupEvent).merge_group;
  const base = { ref: group.base_ref.replace(/^refs\/heads\//, ""), sha: group.base_sha };
  return { base, head: { sha: group.head_sha } };
}

export function readEvent<Event>(schema: z.ZodType<Event>): Event {
  const { data, error } = schema.safeParse(JSON.parse(readFileSync(variable("GITHUB_EVENT_PATH"), "utf8")));
  if (error) throw new InputError("bad-event", words.badEvent(oneLine(error.issues[0]?.path.join(".") ?? "")));
  return data;
}
