import { LineCounter } from "yaml";
import { type JsonObject, objectOf } from "../../../core/contract/json.ts";
import { parseYaml } from "../../../core/markdown/yaml-fault.ts";
import type { Files } from "../../../languages/language.ts";

/** Shell lines that CI runs for each change. */
export interface CiStep {
  script: string;
  /** What people call it. */
  name: string;
  folder: string;
  variables: Record<string, string>;
  /** The file that declares it, and a name that all steps of its job share. */
  source: string;
  job: string;
  /** CI passes whatever comes of it. */
  mayFail: boolean;
  /** It is given a secret of its own. */
  hasSecret: boolean;
  /** What its job has and we lack. Only tests are taken to need that. */
  jobNeeds: "service" | "secret" | undefined;
}

/** GitHub takes no larger workflow. */
const LONGEST = 512 * 1024;
const UNSAID = (): { message: string } => ({ message: "" });

/** Empty for a file that is missing or broken, from which CI runs nothing either. */
export async function readCiFile(files: Files, path: string): Promise<JsonObject> {
  const text = (await files.read(path)) ?? "";
  if (text.length > LONGEST) return {};
  // Versions such as 3.10 stay as they were written.
  const options = { lineCounter: new LineCounter(), schema: "failsafe", merge: true } as const;
  const { document, fault } = parseYaml(
    text.replace(/\r\n?/g, "\n"),
    options,
    { notYaml: UNSAID, twice: UNSAID },
    "en",
  );
  try {
    return fault ? {} : objectOf(document.toJS({ maxAliasCount: 1000 }));
  } catch {
    // An alias has no anchor, or would fill the memory.
    return {};
  }
}

/** A value that may be written alone or as a list. */
export const asList = (value: unknown): unknown[] => (value === undefined ? [] : [value].flat(5));
