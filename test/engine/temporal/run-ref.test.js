import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readNote } from "../../../src/engine/store/stored-note.ts";
import { handoverSchema } from "../../../src/engine/temporal/follow-workflow.ts";
import { remoteAt } from "../../../src/engine/temporal/remote.ts";
import { commitUpdate, RunRef, refNameOf } from "../../../src/engine/temporal/run-ref.ts";
import { decryptUpdate, encryptUpdate } from "../../../src/engine/temporal/run-update.ts";
import { project } from "../../support/project.js";

const stored = (name) => join(import.meta.dirname, "..", "..", "formats", name);
const { ticket } = readNote(stored("handover-1.json"), handoverSchema, "en");
const update = (turn) => ({ events: [{ type: "turn-started", turn }], records: [] });

test("a handover with a ticket of version 2 opens whole", () => {
  expect(readNote(stored("handover-2.json"), handoverSchema, "en").ticket).toEqual({ ...ticket, version: 2 });
});

test("a stored parcel opens only with its key, in its place", () => {
  const encrypted = readFileSync(stored("parcel-1.txt"), "utf8");
  expect(decryptUpdate(encrypted, ticket.key, 1)).toEqual({
    ...update(1),
    records: [{ name: "progress.md", text: "完了\n" }],
  });
  expect([
    decryptUpdate(encrypted, ticket.key, 2),
    decryptUpdate(encrypted, "0".repeat(64), 1),
    decryptUpdate("", ticket.key, 1),
  ]).toEqual([undefined, undefined, undefined]);
});

test.each(["../journal.jsonl", "journal.jsonl", "logs/../../x.log"])("a parcel cannot write %s", (name) => {
  expect(
    decryptUpdate(encryptUpdate({ events: [], records: [{ name, text: "" }] }, ticket.key, 1), ticket.key, 1),
  ).toBeUndefined();
});

test("of two workers that have one run, the later is refused, and none brings a removed ref back", async () => {
  const repo = project({ "a.txt": "a\n" });
  repo.sh("git init -q --bare ../remote.git");
  const place = { root: repo.root, env: repo.env, lang: "en" };
  const opening = await commitUpdate(place, encryptUpdate(update(1), ticket.key, 0), [repo.sh("git rev-parse HEAD")]);
  repo.sh(`git update-ref ${refNameOf(ticket)} ${opening}`);
  const [client, one, other] = [1, 2, 3].map(
    () => new RunRef(place, remoteAt("../remote.git", repo.root), { ...ticket, opening }),
  );
  expect(await client.fetch()).toBe(false);
  await client.open();
  for (const worker of [one, other]) expect(await worker.read()).toEqual([update(1)]);
  await one.send(update(2));
  await expect(other.send(update(3))).rejects.toMatchObject({ code: "overtaken" });
  await client.fetch();
  expect(await client.read()).toEqual([update(1), update(2)]);

  await client.removeFromRemote();
  await client.removeFromRemote();
  await expect(one.send(update(3))).rejects.toMatchObject({ code: "overtaken" });
  expect(repo.sh("git ls-remote ../remote.git")).toBe("");
});
