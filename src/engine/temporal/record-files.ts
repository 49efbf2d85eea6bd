import { closeSync, existsSync, mkdirSync, openSync, readdirSync, readFileSync, readSync, statSync } from "node:fs";
import { join } from "node:path";
import { writeAtomic } from "../../system/temporary.ts";
import { logFolder, type RunPlaces } from "../store/places.ts";
import { RECORD_NAME, type RunUpdate } from "./run-update.ts";

const MOST_LOG_BYTES = 256 * 1024;

function endOf(path: string): string {
  const skipped = Math.max(0, statSync(path).size - MOST_LOG_BYTES);
  const [file, bytes] = [openSync(path, "r"), Buffer.alloc(MOST_LOG_BYTES)];
  try {
    const text = bytes.toString("utf8", 0, readSync(file, bytes, 0, bytes.length, skipped));
    return skipped > 0 ? `[… ${skipped} bytes]\n${text}` : text;
  } finally {
    closeSync(file);
  }
}

/** The files beside a run's journal, which follow it from one machine to the next. */
export class RecordFiles {
  /** Each file's size and time when it was last sent or received. */
  private readonly stamps = new Map<string, string>();

  constructor(private readonly places: RunPlaces) {
    mkdirSync(logFolder(places), { recursive: true, mode: 0o700 });
  }

  /** What has changed. Logs are numbered on from the last, so a worker needs the names of earlier ones and no more. */
  pack(logs: "ends" | "names"): RunUpdate["records"] {
    const { places } = this;
    const names = [...readdirSync(places.records), ...readdirSync(logFolder(places)).map((name) => `logs/${name}`)];
    return names
      .filter((name) => RECORD_NAME.test(name) && this.restamp(name))
      .map((name) => {
        const path = join(places.records, name);
        if (!name.startsWith("logs/")) return { name, text: readFileSync(path, "utf8") };
        return { name, text: logs === "ends" ? endOf(path) : "" };
      });
  }

  unpack(records: RunUpdate["records"]): void {
    for (const { name, text } of records) {
      const path = join(this.places.records, name);
      if (text !== "" || !existsSync(path)) writeAtomic(path, text, { mode: 0o600, flush: false });
      this.restamp(name);
    }
  }

  private restamp(name: string): boolean {
    const { size, mtimeMs } = statSync(join(this.places.records, name));
    const [earlier, stamp] = [this.stamps.get(name), `${size} ${mtimeMs}`];
    this.stamps.set(name, stamp);
    return stamp !== earlier;
  }
}
