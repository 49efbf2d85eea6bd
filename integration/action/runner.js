// As much of GitHub's runner as a composite action meets: expressions, command files and workflow commands.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { bareEnv, scratch } from "../../test/support/scratch.js";

export const ROOT = join(import.meta.dirname, "..", "..");
export const ACTION = parse(readFileSync(join(ROOT, "action.yml"), "utf8"));
export const TOKEN = "token-of-the-workflow";
const COMMAND_FILES = ["GITHUB_ENV", "GITHUB_PATH", "GITHUB_STATE", "GITHUB_OUTPUT", "GITHUB_STEP_SUMMARY"];

export const eventFile = (name) =>
  JSON.parse(readFileSync(join(import.meta.dirname, "events", `${name}.json`), "utf8"));

function evaluate(expression, contexts) {
  const value = (term) => {
    if (!/^(?:'[^']*'|[\w.-]+)$/.test(term)) throw new Error(`The test's runner cannot evaluate: ${expression}`);
    return term.startsWith("'") ? term.slice(1, -1) : (term.split(".").reduce((at, key) => at?.[key], contexts) ?? "");
  };
  const compared = ([left, right]) => (right ? value(left) === value(right) : value(left));
  return (
    expression
      .split(" || ")
      .map((part) => compared(part.split(" == ")))
      .find(Boolean) ?? ""
  );
}

/** The commands that the runner would obey: `::name` at the start of a line, and the older `##[name]` anywhere. */
function commandsIn(log) {
  const commands = [];
  let resume;
  for (const line of log.split(/\r\n|\r|\n/)) {
    const [, name, properties, data] =
      /^\s*::([\w-]+) ?(.*?)::(.*)/s.exec(line) ?? /##\[([\w-]+) ?(.*?)\](.*)/s.exec(line) ?? [];
    if (resume) resume = name === resume ? undefined : resume;
    else if (name === "stop-commands") resume = data;
    else if (name) commands.push({ name, properties, data: decodeURIComponent(data) });
  }
  return commands;
}

/** Runs the steps as action.yml has them, until one fails. */
export async function runAction({ eventName, event, workspace, inputs = {}, env = {} }) {
  const temp = scratch({ "event.json": JSON.stringify(event) });
  const contexts = { github: { event_name: eventName, token: TOKEN }, steps: {} };
  const expand = (text) => text.replace(/\$\{\{ (.*?) \}\}/g, (_, expression) => evaluate(expression, contexts));
  const expandAll = (map, pick) =>
    Object.fromEntries(Object.entries(map).map(([key, one]) => [key, expand(pick(one))]));
  contexts.inputs = { ...expandAll(ACTION.inputs, (input) => input.default), ...inputs };
  const job = { code: 0, log: "", summary: "", leftForLaterSteps: "", temp };
  for (const step of ACTION.runs.steps) {
    if (job.code !== 0 || (step.if && !evaluate(step.if, contexts))) continue;
    const files = Object.fromEntries(COMMAND_FILES.map((name) => [name, join(temp, `${step.id}-${name}`)]));
    for (const path of Object.values(files)) writeFileSync(path, "");
    const child = spawn(step.shell, ["--noprofile", "--norc", "-eo", "pipefail", "-c", expand(step.run)], {
      cwd: workspace,
      env: bareEnv(temp, {
        CI: "true",
        GITHUB_ACTIONS: "true",
        GITHUB_ACTION_PATH: ROOT,
        GITHUB_EVENT_NAME: eventName,
        GITHUB_EVENT_PATH: join(temp, "event.json"),
        GITHUB_REPOSITORY: event.repository.full_name,
        GITHUB_WORKSPACE: workspace,
        RUNNER_TEMP: temp,
        ...files,
        ...env,
        ...expandAll(step.env ?? {}, String),
      }),
    });
    for (const stream of [child.stdout, child.stderr])
      stream.setEncoding("utf8").on("data", (text) => (job.log += text));
    [job.code] = await once(child, "close");
    const read = (name) => readFileSync(files[name], "utf8");
    const pairs = [...read("GITHUB_OUTPUT").matchAll(/^(.*?)=(.*)$/gm)].map((pair) => pair.slice(1));
    contexts.steps[step.id] = { outputs: Object.fromEntries(pairs) };
    job.summary += read("GITHUB_STEP_SUMMARY");
    job.leftForLaterSteps += read("GITHUB_ENV") + read("GITHUB_PATH") + read("GITHUB_STATE");
  }
  const commands = commandsIn(job.log);
  const titles = commands.map(({ name, properties }) => `${name} ${/title=(.*)/.exec(properties)?.[1]}`);
  return { ...job, ...expandAll(ACTION.outputs, (output) => output.value), commands, titles };
}
