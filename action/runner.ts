// What the steps know of GitHub's runner.
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { isInside } from "../src/core/contract/paths.ts";
import { InputError, type Problem } from "../src/core/findings/errors.ts";
import type { Finding } from "../src/core/findings/finding.ts";
import { oneLine, shorten } from "../src/core/findings/text.ts";
import type { Locale } from "../src/core/locale.ts";
import { annotationOf } from "../src/features/qualify/show/annotations.ts";

/** GitHub drops a summary of more than 1 MiB whole. A character takes up to three bytes. */
const LONGEST_SUMMARY = 300_000;
const COMMAND_FILES = ["GITHUB_ENV", "GITHUB_PATH", "GITHUB_STATE", "GITHUB_OUTPUT", "GITHUB_STEP_SUMMARY"];
const RUNNERS_OWN = /^(?:ACTIONS_|INPUT_|STATE_|DONEWHEN_|(?:GH|GITHUB)_\w*TOKEN$)/;

export const variable = (name: string): string => process.env[name] ?? "";
export const lang: Locale = variable("DONEWHEN_LANG").trim().toLowerCase() === "ja" ? "ja" : "en";
export const inOurFolder = (name: string): string => join(variable("DONEWHEN_FOLDER"), name);

/** How a step ends. */
export interface Ending {
  passes: boolean;
  findings: Finding[];
  /** Its findings are about the issue, not about a file. */
  isOfIssue?: boolean;
  summary: string;
  outputs: Record<string, string>;
}

/** Whatever a gate has left in the step's command files is dropped. */
export function finish({ passes, findings, isOfIssue, summary, outputs }: Ending): void {
  for (const finding of findings) {
    const { file = "" } = finding;
    const isInRepository = !isOfIssue && file !== "" && isInside(file);
    process.stdout.write(`${annotationOf(finding, isInRepository ? file : null)}\n`);
  }
  const texts: Record<string, string> = {
    GITHUB_STEP_SUMMARY: shorten(summary, LONGEST_SUMMARY),
    GITHUB_OUTPUT: Object.entries(outputs)
      .map(([name, value]) => `${name}=${oneLine(value, 4096)}\n`)
      .join(""),
  };
  for (const name of COMMAND_FILES.filter(variable)) writeFileSync(variable(name), texts[name] ?? "");
  process.exitCode = passes ? 0 : 1;
}

/** The CLI's JSON. Its progress quotes gates, so the runner is told to obey no line until it has ended. */
export async function donewhen<Result>(command: string, args: string[], folder = ""): Promise<Result> {
  const passed = Object.entries(process.env).filter(
    ([name]) => !COMMAND_FILES.includes(name) && !RUNNERS_OWN.test(name),
  );
  const env = { ...Object.fromEntries(passed), XDG_STATE_HOME: inOurFolder("state") };
  const bin = join(variable("GITHUB_ACTION_PATH"), "dist", "donewhen.cjs");
  const resume = randomUUID();
  const chunks: Buffer[] = [];
  process.stdout.write(`::stop-commands::${resume}\n`);
  try {
    const child = spawn(process.execPath, [bin, command, "--json", `--lang=${lang}`, ...args], {
      cwd: join(variable("GITHUB_WORKSPACE"), folder),
      env,
      stdio: ["ignore", "pipe", "pipe"],
    });
    child.stdout.on("data", (chunk: Buffer) => chunks.push(chunk));
    // The runner reads its two streams in no fixed order, so this one must go through the same as the stop.
    child.stderr.pipe(process.stdout, { end: false });
    await once(child, "close");
  } finally {
    process.stdout.write(`\n::${resume}::\n`);
  }
  const answer: Result & { error?: Problem & { code: string } } = JSON.parse(Buffer.concat(chunks).toString());
  if (answer.error) throw new InputError(answer.error.code, { message: answer.error.message, fix: answer.error.fix });
  return answer;
}
