import { appendFileSync, readFileSync, statSync, truncateSync } from "node:fs";
import { contractDigest } from "../../core/contract/contract.ts";
import { amountOf, objectOf, parseJson, textOf } from "../../core/contract/json.ts";
import { FIRST_FAULT, InputError } from "../../core/findings/errors.ts";
import type { Locale } from "../../core/locale.ts";
import { limitMessages } from "../../core/words/limits.ts";
import { type Event, type EventOf, eventSchema, JOURNAL_VERSION } from "../core/events.ts";
import { fold, initialState } from "../core/fold.ts";
import type { RunState } from "../core/state.ts";
import { engineMessages } from "../words.ts";

/** The largest journal that is read: half of the longest string that Node can hold. */
const LARGEST_MIB = 256;

/** An event, when it was written, and the state that it led to. */
export interface JournalEntry {
  event: Event;
  at: string;
  state: RunState;
}

export interface History {
  state: RunState;
  /** When its first and last events were written. */
  startedAt: string;
  updatedAt: string;
}

function parseLine(line: string): { event: Event | undefined; at: string; version: number } {
  const value = objectOf(parseJson(line));
  return {
    event: eventSchema.safeParse(value, FIRST_FAULT).data,
    at: textOf(value.at),
    version: amountOf(value.version) ?? 0,
  };
}

/** An event counts as written only once its line has ended, so a line that a crash cut short is passed over. */
function* entriesIn(path: string, lang: Locale): Generator<JournalEntry> {
  const words = engineMessages[lang];
  if (statSync(path).size > LARGEST_MIB * 1024 * 1024)
    throw new InputError("too-large", { file: path, ...limitMessages[lang].largeJournal(LARGEST_MIB) });
  let state: RunState | undefined;
  for (const [index, line] of readFileSync(path, "utf8").split("\n").slice(0, -1).entries()) {
    const { event, at, version } = parseLine(line);
    const place = { file: path, line: index + 1 };
    if (version > JOURNAL_VERSION) throw new InputError("newer-format", { ...place, ...words.newerJournal(version) });
    if (!event || (event.type === "started") !== (index === 0))
      throw new InputError("bad-journal", { ...place, ...words.badJournal });
    if (
      event.type === "started" &&
      event.contracts.some(({ contract, digest }) => contractDigest(contract) !== digest)
    ) {
      throw new InputError("bad-journal", { ...place, ...words.contractEdited });
    }
    state = event.type === "started" ? initialState(event) : state && fold(state, event);
    if (state) yield { event, at, state };
  }
}

export function readEntries(path: string, lang: Locale): JournalEntry[] {
  return [...entriesIn(path, lang)];
}

/** Undefined for a run that died before its first event was written. */
export function readJournal(path: string, lang: Locale): History | undefined {
  let history: History | undefined;
  for (const { state, at } of entriesIn(path, lang))
    history = { state, startedAt: history?.startedAt ?? at, updatedAt: at };
  return history;
}

/** Every line has the version, so that an older release asks for an upgrade even in a journal that it began. */
function append(path: string, event: Event): void {
  const line = JSON.stringify({ ...event, version: JOURNAL_VERSION, at: new Date().toISOString() });
  appendFileSync(path, `${line}\n`, { mode: 0o600 });
}

/** The one writer of a run's events. Its state is always the fold of what is on disk. */
export class Journal {
  private constructor(
    private readonly path: string,
    public state: RunState,
  ) {}

  static create(path: string, start: EventOf<"started">): Journal {
    append(path, start);
    return new Journal(path, initialState(start));
  }

  /** Drops a last line that a crash or a full disk cut short. The caller holds the run's lock. */
  static reopen(path: string, state: RunState): Journal {
    const whole = readFileSync(path).lastIndexOf("\n") + 1;
    if (whole < statSync(path).size) truncateSync(path, whole);
    return new Journal(path, state);
  }

  record(event: Event): void {
    append(this.path, event);
    this.state = fold(this.state, event);
  }
}
