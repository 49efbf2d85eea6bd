import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { ask } from "../../src/agents/ask.ts";
import { work } from "../../src/agents/work.ts";
import { requestWith } from "./request.js";

const shell = (command) => ({ kind: "command", command });
const printing = (output, exit = 0, more = {}) => [
  shell(`printf '%s\\n' "$OUTPUT"; exit ${exit}`),
  requestWith({ env: { OUTPUT: output }, ...more }),
];

describe("a shell command as the worker", () => {
  test("gets a large prompt unchanged, in its folder", async () => {
    const prompt = `/clear @a.txt "$(touch x)" [x] 完了\r\n${"line\n".repeat(220_000)}`;
    const request = requestWith({ prompt });
    expect(await work(shell("cat > got"), request)).toEqual({ text: "", costUsd: null, stop: { kind: "done" } });
    expect(readFileSync(join(request.folder, "got"), "utf8") === prompt).toBe(true);
  });

  test("gets the budget and the user's settings, but not what a parent agent added", async () => {
    const env = { CLAUDECODE: "1", CLAUDE_CODE_SESSION_ID: "s", CODEX_SANDBOX: "x", CLAUDE_CODE_USE_BEDROCK: "1" };
    const { text } = await work(shell("env | grep -E '^(CLAUDE|CODEX|DONEWHEN_BUDGET)' | sort"), requestWith({ env }));
    expect(text).toBe("CLAUDE_CODE_USE_BEDROCK=1\nDONEWHEN_BUDGET_USD=2.5");
  });

  test.each([
    ['said\n{"cost_usd": 0.4}\n\n', "said", 0.4],
    ['said\r\n{"cost_usd": 0}\r', "said", 0],
    ['{"cost_usd": 0.4}\nsaid', '{"cost_usd": 0.4}\nsaid', null],
    ...["-1", '"1"', "1e999", "null"].map((cost) => [`{"cost_usd": ${cost}}`, `{"cost_usd": ${cost}}`, null]),
  ])("reads the cost from %j", async (output, text, costUsd) => {
    expect(await work(...printing(output))).toMatchObject({ text, costUsd });
  });

  test("is charged for a turn that failed", async () => {
    expect(await work(...printing('{"cost_usd": 1}', 3))).toMatchObject({ costUsd: 1, stop: { kind: "failed" } });
  });

  test.each([
    ["Not logged in · Please run /login", "unusable"],
    ["Failed to authenticate. API Error: 401 refused", "unusable"],
    ["Credit balance is too low", "unusable"],
    ["ERROR: unexpected status 401 Unauthorized: no, url: http://127.0.0.1/v1/responses", "unusable"],
    ["When using Gemini API, you must specify the GEMINI_API_KEY environment variable.\nUpdate it", "unusable"],
    ["API Error: Request rejected (429) · slow down", "rate-limit"],
    ['API Error: 529 {"type":"overloaded_error"}', "rate-limit"],
    ["\u001b[31mERROR:\u001b[0m You’ve hit your usage limit. Try again later.", "rate-limit"],
    ["Claude AI usage limit reached|1900000000", "rate-limit"],
    ["[API Error: You have exhausted your daily quota on this model.]", "rate-limit"],
    ['{"type":"result","is_error":true,"api_error_status":429,"result":"no"}', "rate-limit"],
    ['{"type":"turn.failed","error":{"message":"exceeded retry limit, last status: 429"}}', "rate-limit"],
    ["not ok 1 - answers 429 Too Many Requests when the rate limit is reached", "failed"],
    ["AssertionError: expected 401 to equal 200", "failed"],
    ["  ✗ shows Not logged in\nrate limit exceeded for user 7 in the test", "failed"],
    ["not ok 2 - reports errors\n  API Error: 429", "failed"],
    ["Error: Request failed with status code 429", "failed"],
    [`API Error: 429\n${"went on\n".repeat(10)}`, "failed"],
  ])("exit 1 after %j is %s", async (output, kind) => {
    expect((await work(...printing(output, 1))).stop.kind).toBe(kind);
  });

  test("a notice with exit 0 is only text", async () => {
    expect((await work(...printing("API Error: 429"))).stop.kind).toBe("done");
  });

  test.each(["no-such-agent-program", "touch plain; ./plain"])("%s cannot start", async (command) => {
    const { stop } = await work(shell(command), requestWith({ lang: "ja" }));
    expect(stop).toMatchObject({ kind: "unusable", fix: expect.stringContaining("インストール") });
  });

  test("times out, and is interrupted even if it then exits 0", async () => {
    expect((await work(shell("sleep 60"), requestWith({ timeoutMs: 50 }))).stop.kind).toBe("timeout");
    const controller = new AbortController();
    const request = requestWith({ signal: controller.signal, onStep: () => controller.abort() });
    expect((await work(shell("trap 'exit 0' TERM; echo up; sleep 60 & wait"), request)).stop.kind).toBe("interrupted");
  });

  test("steps, text, detail and log are redacted; steps are short and plain", async () => {
    const secret = ["hush", "4711", "value"].join("-");
    const steps = [];
    const request = requestWith({ env: { MY_TOKEN: secret }, onStep: (step) => steps.push(step) });
    const reply = await work(
      shell(`echo ${"😀".repeat(300)}; printf '\\033[1mis\\b %s\\n' $MY_TOKEN; exit 2`),
      request,
    );
    expect(steps).toEqual([`${"😀".repeat(99)}…`, "is [redacted]"]);
    expect(reply.stop.detail).toBe("exit code 2: is [redacted]");
    expect(reply.text + readFileSync(request.log, "utf8")).not.toContain(secret);
  });

  test("only a log that cannot be written throws", async () => {
    const request = requestWith();
    await expect(work(shell("true"), { ...request, log: join(request.folder, "no", "log") })).rejects.toThrow("ENOENT");
    expect((await work(shell("true"), { ...request, folder: join(request.folder, "no") })).stop.kind).toBe("unusable");
  });
});

describe("a shell command as the judge", () => {
  const verdict = z.object({ met: z.boolean() });

  test("its prompt ends with the schema, which is no answer", async () => {
    const { text, answer } = await ask(shell("cat"), requestWith(), verdict);
    expect(JSON.parse(text.split("\n").at(-1))).toMatchObject({ type: "object", required: ["met"] });
    expect(answer).toBeUndefined();
  });

  test.each([
    ['Here [1] it is {sic}:\n```json\n{\n  "met": true\n}\n```\nBye', { met: true }],
    ['{"met": true} no, rather {"met": false} {"other": 1}\n{"cost_usd": 1}', { met: false }],
    ['{"met": true, "cost_usd": 1}', { met: true }],
    ["Looks good to me.", undefined],
    ["You've hit your limit · resets 4pm", undefined],
    ['{"met": "yes"}', undefined],
    ['{"example": {"met": true}, "met": fal', undefined],
  ])("reads %j", async (output, answer) => {
    expect((await ask(...printing(output), verdict)).answer).toEqual(answer);
  });

  test("an answer with a failing exit is none", async () => {
    expect((await ask(...printing('{"met": true}', 1), verdict)).answer).toBeUndefined();
  });
});
