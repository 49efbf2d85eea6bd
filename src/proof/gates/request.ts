import type { PassOrFailGate } from "../../core/contract/contract.ts";
import { listsLacking } from "../../core/contract/evidence-words.ts";
import { readHttpRequest, withTarget } from "../../core/contract/http.ts";
import { LogFile } from "../../system/capture.ts";
import { isSuccess, sendRequest } from "../../system/http.ts";
import type { Activity, GateContext } from "./gate-context.ts";
import { type GateRun, withEvidence } from "./suite.ts";

/** An `http` gate, in the shape of a command's run. */
export async function runRequest(
  gateContext: GateContext,
  gate: PassOrFailGate,
  label: Activity["kind"],
): Promise<GateRun> {
  const { timeoutMs, signal, redactor } = gateContext;
  const { method, url } = readHttpRequest(gate.command) ?? { method: "GET", url: "" };
  const address = gate.forTarget === undefined ? url : withTarget(url, gate.forTarget);
  const result = await sendRequest({ method, url: address, timeoutMs, signal, redactor });
  signal?.throwIfAborted();
  const { status, body, ...timing } = result;
  const log = gateContext.newLog(label);
  const file = new LogFile(log);
  file.write(Buffer.from(body));
  const output = { exitCode: null, output: body, stdout: body, log, logDigest: file.close(), reports: [] };
  const run = { gate, green: isSuccess(result), ...timing, ...output, ...(status !== null && { status }) };
  return withEvidence(run, listsLacking(gate.evidenceWords ?? [], `HTTP ${status}\n${body}`));
}
