// What it means to run one gate. A run does it in a clean checkout, and `gate run` in the user's own folder.
import { listsLacking, type WordLists } from "../../core/contract/evidence-words.ts";
import { describeRequest, type HttpRequest, withTarget } from "../../core/contract/http.ts";
import { LogFile } from "../../system/capture.ts";
import { isSuccess, sendRequest } from "../../system/http.ts";
import { type Job, type JobResult, runJob } from "../../system/job.ts";
import type { Environment, Redactor } from "../../system/redact.ts";

/** Where a gate runs, and under which limits. */
export interface GatePlace extends Pick<Job, "cwd" | "env" | "timeoutMs" | "signal" | "log"> {
  redactor: Redactor;
}

export interface GateCall {
  action: { command: string } | HttpRequest;
  /** The value of `$TARGET`. */
  target?: string;
  evidenceWords?: WordLists;
}

/** For a request, the output is the body of the answer, or else why none came. */
export interface GateResult extends JobResult {
  /** The command, or the request with its target filled in. It is not redacted. */
  what: string;
  /** The command exited with 0 in time, or the request got a 2xx status. */
  succeeded: boolean;
  /** Of a request that was answered. */
  status?: number;
  /** The lists of evidence words of which the output has no word. */
  lacking: WordLists;
}

export function withTargetVariable(env: Environment, target: string | undefined): Environment {
  return target === undefined ? env : { ...env, TARGET: target };
}

async function runRequest(request: HttpRequest, evidenceWords: WordLists, place: GatePlace): Promise<GateResult> {
  const answer = await sendRequest({ ...place, ...request });
  const { status, body, ...timing } = answer;
  const log = new LogFile(place.log);
  log.write(Buffer.from(body));
  return {
    ...{ exitCode: null, output: body, stdout: body, logDigest: log.close(), ...timing },
    ...(status !== null && { status }),
    what: describeRequest(request),
    succeeded: isSuccess(answer),
    lacking: listsLacking(evidenceWords, `HTTP ${status}\n${body}`),
  };
}

/** Runs the command or sends the request. A caller that has to watch the command passes its own `start`. */
export async function runGate(
  { action, target, evidenceWords = [] }: GateCall,
  place: GatePlace,
  start: (job: Job) => Promise<JobResult> = runJob,
): Promise<GateResult> {
  if ("url" in action) {
    const url = target === undefined ? action.url : withTarget(action.url, target);
    return runRequest({ method: action.method, url }, evidenceWords, place);
  }
  const { command } = action;
  let lacking = evidenceWords;
  // The words are looked for line by line, since a job's result leaves out the middle of a long output.
  const onLine = (line: string): void => {
    lacking = listsLacking(lacking, line);
  };
  const env = withTargetVariable(place.env, target);
  const result = await start({ ...place, command, env, ...(evidenceWords.length > 0 && { onLine }) });
  return { ...result, what: command, succeeded: result.exitCode === 0 && !result.timedOut, lacking };
}
