import { join } from "node:path";
import { createRedactor } from "../../src/system/redact.ts";
import { bareEnv, scratch } from "../support/scratch.js";

/** A request in new folders. `env` is added to a bare environment, and its secrets are redacted. */
export function requestWith({ env, ...rest } = {}) {
  const home = scratch();
  const fullEnv = bareEnv(home, env);
  return {
    prompt: "Fix it.",
    folder: scratch(),
    scratch: join(home, "scratch"),
    log: join(home, "agent.log"),
    env: fullEnv,
    redactor: createRedactor(fullEnv),
    lang: "en",
    timeoutMs: 60_000,
    budgetUsd: 2.5,
    ...rest,
  };
}

/** A folder for `PATH` with one Node program in it, which has `say(event)` and `input()`. */
export function fakeProgram(name, body) {
  const helpers = [
    'const fs = require("node:fs");',
    "const say = (event) => console.log(JSON.stringify(event));",
    'const input = () => fs.readFileSync(0, "utf8");',
  ];
  return scratch({ [name]: [`#!${process.execPath}`, ...helpers, body].join("\n") });
}
