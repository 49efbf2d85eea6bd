import { randomBytes } from "node:crypto";
import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { parseProof } from "../../proof/proof-file.ts";
import { storeProof } from "../../proof/proof-store.ts";
import { git } from "../../system/git/git.ts";
import { identityOf, type Repository } from "../../system/git/repository.ts";
import type { Event } from "../core/events.ts";
import type { RunState } from "../core/state.ts";
import { publish } from "../driver.ts";
import type { Recorder } from "../session.ts";
import { readEntries } from "../store/journal.ts";
import { journalPath, proofPath, type RunPlaces } from "../store/places.ts";
import { PROTOCOL_VERSION, type WorkflowInput } from "./protocol.ts";
import { RecordFiles } from "./record-files.ts";
import { commitUpdate, type RunRef, refNameOf } from "./run-ref.ts";
import { encryptUpdate, type RunUpdate } from "./run-update.ts";

function eventsIn(places: RunPlaces, { lang }: Repository): Event[] {
  return readEntries(journalPath(places), lang).map(({ event }) => event);
}

/** Puts all that a worker needs on a ref of this repository. Nothing has left the machine yet. */
export async function packRun(
  repository: Repository,
  { start, head }: RunState,
  places: RunPlaces,
): Promise<WorkflowInput> {
  const { GIT_AUTHOR_NAME: name, GIT_AUTHOR_EMAIL: email } = await identityOf(repository);
  const workerFiles = start.workerFiles.flatMap((path) => {
    const file = join(repository.root, path);
    return existsSync(file) ? { path, bytes: readFileSync(file, "base64"), mode: statSync(file).mode } : [];
  });
  const sender = { lang: repository.lang, name, email, workerFiles };
  const update = { events: eventsIn(places, repository), records: new RecordFiles(places).pack("names"), sender };
  const [id, key] = [`${start.runId}-${randomBytes(6).toString("hex")}`, randomBytes(32).toString("hex")];
  const opening = await commitUpdate(repository, encryptUpdate(update, key, 0), [start.base.commit, head.commit]);
  await git(repository, ["update-ref", refNameOf({ id }), opening]);
  return { version: PROTOCOL_VERSION, runId: start.runId, id, opening, key };
}

/** A `resume` that was refused leaves its event in the journal and nowhere else, so those are not counted. */
const counts = ({ type }: Event): boolean => type !== "resumed";

/** Keeps a run's journal, branch, logs and proof on this machine as the workers make them. */
export class LocalCopy {
  /** The number of events on the run's ref, as far as it has been read. */
  received = 0;
  failure: RunUpdate["failure"];
  private readonly waiting: Event[] = [];
  private readonly records: RecordFiles;
  /** The number of events on the run's ref that the journal had before this process came. */
  private toSkip: number;

  constructor(
    private readonly repository: Repository,
    private readonly journal: Recorder,
    private readonly places: RunPlaces,
    private readonly runRef: RunRef,
  ) {
    this.records = new RecordFiles(places);
    this.toSkip = eventsIn(places, repository).filter(counts).length;
  }

  /** Whether the workers have sent their last update. */
  get isOver(): boolean {
    return this.failure !== undefined || this.waiting.length > 0 || this.journal.state.ending !== undefined;
  }

  /** Records what has been fetched. `finish` records the ending, last of all, since a run that has ended is not looked at again. */
  async catchUp(): Promise<void> {
    const { repository, journal } = this;
    for (const { events, records, failure, sender } of await this.runRef.read()) {
      if (!sender) await this.unpack(records);
      this.failure = failure;
      this.received += events.length;
      for (const event of events.filter(counts)) {
        if (this.toSkip > 0) this.toSkip -= 1;
        else if (event.type === "stopped") this.waiting.push(event);
        else await journal.record(event.type === "published" ? await publish(repository, journal.state) : event);
      }
    }
  }

  async finish(): Promise<void> {
    for (const event of this.waiting.splice(0)) await this.journal.record(event);
  }

  private async unpack(records: RunUpdate["records"]): Promise<void> {
    const { repository, places } = this;
    this.records.unpack(records);
    const proof = records.find(({ name }) => /^proof(?:-1)?\.json$/.test(name));
    if (proof)
      await storeProof(repository, parseProof(proof.text, proofPath(places, this.journal.state), repository.lang));
  }
}
