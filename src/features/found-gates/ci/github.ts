// https://docs.github.com/en/actions/reference/workflows-and-actions/workflow-syntax
import { isObject, type JsonObject, listOf, objectOf, textOf } from "../../../core/contract/json.ts";
import { joinPath, nameOf } from "../../../core/contract/paths.ts";
import type { Tree } from "../../../languages/language.ts";
import { fromEach } from "../../../languages/table.ts";
import { isSideJob, sendsByName } from "../names.ts";
import { asList, type CiStep, readCiFile } from "./ci-file.ts";
import { type Contexts, filledIn, holds } from "./expression.ts";

const WORKFLOW = /^\.github\/workflows\/[^/]+\.ya?ml$/;
const MOST_COPIES = 40;
const MOST_STEPS = 5000;
const DEEPEST = 4;
const SECRET = /\bsecrets\s*[.[]|\bgithub\.token\b/;
const OTHER_SYSTEM = /windows|macos/i;
const UNSTABLE = /nightly|^beta$/;
const EVENTS = [
  { event_name: "pull_request", ref: "refs/pull/1/merge", ref_type: "branch", workspace: "." },
  ...["main", "master"].map((name) => ({ event_name: "push", ref: `refs/heads/${name}`, ref_type: "branch" })),
];
const ACTIONS = new Map(fromEach("checks").flatMap(({ actions = {} }) => Object.entries(actions)));

/** What a step takes from the workflow, the job and the actions around it. */
interface Scope extends Pick<CiStep, "source" | "job" | "mayFail" | "hasSecret" | "jobNeeds" | "variables"> {
  contexts: Contexts;
  defaults: JsonObject;
  depth: number;
}

/** 0 for pull requests, 1 for pushes to branches, and undefined for a workflow that runs on neither. */
function rankOf({ on }: JsonObject): number | undefined {
  const events = isObject(on) ? on : Object.fromEntries(asList(on).map((name) => [textOf(name), ""]));
  const types = asList(objectOf(events.pull_request).types);
  const isForChanges = types.length === 0 || types.some((type) => type === "opened" || type === "synchronize");
  if (("pull_request" in events && isForChanges) || "merge_group" in events) return 0;
  const filters = Object.keys(objectOf(events.push)).join(" ");
  return "push" in events && (filters.includes("branches") || !filters.includes("tags")) ? 1 : undefined;
}

function copiesOf(matrix: unknown): (JsonObject | undefined)[] {
  if (typeof matrix === "string") return [undefined];
  const { include, exclude, ...axes } = objectOf(matrix);
  let copies: JsonObject[] = [{}];
  for (const [key, values] of Object.entries(axes))
    copies = copies.flatMap((copy) => asList(values).map((value) => ({ ...copy, [key]: value }))).slice(0, 256);
  const agrees = (copy: JsonObject, entry: unknown): boolean =>
    Object.entries(objectOf(entry)).every(
      ([key, value]) => !(key in axes) || JSON.stringify(copy[key]) === JSON.stringify(value),
    );
  const kept =
    Object.keys(axes).length > 0 ? copies.filter((copy) => !listOf(exclude).some((entry) => agrees(copy, entry))) : [];
  const added = listOf(include).map(objectOf);
  const all = [
    ...kept.map((copy) => Object.assign({}, copy, ...added.filter((entry) => agrees(copy, entry)))),
    ...added.filter((entry) => !kept.some((copy) => agrees(copy, entry))),
  ];
  return all.length > 0 ? all : [typeof include === "string" ? undefined : {}];
}

function mayRun({ if: condition }: JsonObject, contexts: Contexts): boolean {
  return condition === undefined || EVENTS.some((github) => holds(condition, { ...contexts, github }) !== false);
}

function filled(values: unknown, contexts: Contexts): Record<string, string> {
  return Object.fromEntries(Object.entries(objectOf(values)).map(([key, value]) => [key, filledIn(value, contexts)]));
}

function inputsOf(declared: unknown, given: unknown, contexts: Contexts): Record<string, string | boolean> {
  const defaults = Object.entries(objectOf(declared)).map(([name, input]) => [name, objectOf(input).default]);
  const all = Object.entries(filled({ ...Object.fromEntries(defaults), ...objectOf(given) }, contexts));
  return Object.fromEntries(all.map(([name, value]) => [name, value === "false" ? false : value]));
}

/** The scope inside a workflow, a job or a step. */
function within(outer: Scope, part: JsonObject): Scope {
  const variables = { ...outer.variables, ...filled(part.env, outer.contexts) };
  return {
    ...outer,
    variables,
    contexts: { ...outer.contexts, env: variables },
    defaults: { ...outer.defaults, ...objectOf(objectOf(part.defaults).run) },
    mayFail: outer.mayFail || holds(part["continue-on-error"] ?? false, outer.contexts) === true,
  };
}

const holdsSecret = (...values: unknown[]): boolean => SECRET.test(JSON.stringify(values));

class Workflows {
  readonly steps: CiStep[] = [];
  private readonly read = new Map<string, Promise<JsonObject>>();
  private visited = 0;

  constructor(private readonly files: Tree) {}

  file(path: string): Promise<JsonObject> {
    const file = this.read.get(path) ?? readCiFile(this.files, path);
    this.read.set(path, file);
    return file;
  }

  async addWorkflow(source: string, outer: Scope): Promise<void> {
    const workflow = await this.file(source);
    for (const [name, value] of Object.entries(objectOf(workflow.jobs))) {
      const job = objectOf(value);
      if (job.environment !== undefined || isSideJob(name)) continue;
      const needs =
        job.services || job.container ? "service" : holdsSecret(workflow.env, job.env) ? "secret" : undefined;
      const scope: Scope = { ...within(outer, workflow), source, job: `${source} ${name}`, jobNeeds: needs };
      const copies = copiesOf(objectOf(job.strategy).matrix).filter(
        (matrix) =>
          !OTHER_SYSTEM.test(
            asList(job["runs-on"])
              .map((label) => filledIn(label, { ...scope.contexts, matrix }))
              .join(),
          ) && !Object.values(matrix ?? {}).some((one) => UNSTABLE.test(textOf(one))),
      );
      for (const matrix of copies.slice(0, MOST_COPIES))
        await this.addJob(job, within({ ...scope, contexts: { ...scope.contexts, matrix } }, job));
    }
  }

  private async addJob(job: JsonObject, scope: Scope): Promise<void> {
    const { contexts, depth } = scope;
    const steps = listOf(job.steps).map(objectOf);
    const toolchains = steps.map((step) => `${textOf(step.uses)} ${filledIn(objectOf(step.with).toolchain, contexts)}`);
    if (!mayRun(job, contexts) || toolchains.some((text) => UNSTABLE.test(text))) return;
    for (const step of steps) await this.addStep(step, scope);
    if (!textOf(job.uses).startsWith("./") || depth >= DEEPEST || this.visited++ > MOST_STEPS) return;
    const path = joinPath(textOf(job.uses));
    const { inputs } = objectOf(objectOf((await this.file(path)).on).workflow_call);
    const inner = { ...contexts, inputs: inputsOf(inputs, job.with, contexts) };
    await this.addWorkflow(path, { ...scope, variables: {}, defaults: {}, contexts: inner, depth: depth + 1 });
  }

  private async addStep(step: JsonObject, outer: Scope): Promise<void> {
    if (this.visited++ > MOST_STEPS || !mayRun(step, outer.contexts)) return;
    const scope = { ...within(outer, step), hasSecret: outer.hasSecret || holdsSecret(step.env) };
    const { contexts, defaults, depth, ...rest } = scope;
    const uses = textOf(step.uses);
    if (uses.startsWith("./")) {
      const path = ["action.yml", "action.yaml"].map((name) => joinPath(uses, name)).find(this.files.has);
      const action = path && depth < DEEPEST ? await this.file(path) : {};
      const inner = { ...contexts, inputs: inputsOf(action.inputs, step.with, contexts) };
      for (const one of listOf(objectOf(action.runs).steps))
        await this.addStep(objectOf(one), { ...scope, contexts: inner, defaults: {}, depth: depth + 1 });
      return;
    }
    const input = (name: string): string => filledIn(objectOf(step.with)[name], contexts).trim();
    const action = ACTIONS.get(uses.replace(/@.*/, "").toLowerCase());
    const settings = { ...defaults, ...step };
    if (!action && !/^(?:(?:ba)?sh\b|\$UNKNOWN|$)/.test(filledIn(settings.shell, contexts))) return;
    const script = action ? action(input).replace(/\s+/g, " ") : filledIn(step.run, contexts);
    const folder = action ? input("working-directory") : filledIn(settings["working-directory"], contexts);
    this.steps.push({
      ...rest,
      name: textOf(step.name),
      script,
      folder: joinPath(".", folder),
      hasSecret: !action && scope.hasSecret,
    });
  }
}

/** The steps of the workflows that judge a change, with those for pull requests first. */
export async function githubSteps(files: Tree): Promise<CiStep[]> {
  const workflows = new Workflows(files);
  const paths = files.paths.filter((path) => WORKFLOW.test(path));
  // A project's main workflow has a short name, such as ci.yml beside test-old-versions.yml.
  paths.sort((a, b) => a.length - b.length);
  const contexts = { runner: { os: "Linux" }, github: { workspace: "." } };
  const scope = {
    job: "",
    mayFail: false,
    hasSecret: false,
    jobNeeds: undefined,
    variables: {},
    defaults: {},
    depth: 0,
  };
  for (const rank of [0, 1]) {
    for (const source of paths) {
      const name = nameOf(source).replace(/\.ya?ml$/, "");
      // A workflow that pull requests start checks them, though it may release too.
      const isOnTheSide = isSideJob(name) && !(rank === 0 && sendsByName(name));
      if (!isOnTheSide && rankOf(await workflows.file(source)) === rank)
        await workflows.addWorkflow(source, { ...scope, source, contexts });
    }
  }
  return workflows.steps;
}
