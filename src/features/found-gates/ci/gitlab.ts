// https://docs.gitlab.com/ci/yaml/
import { isObject, type JsonObject, listOf, objectOf, textOf } from "../../../core/contract/json.ts";
import { joinPath } from "../../../core/contract/paths.ts";
import type { Tree } from "../../../languages/language.ts";
import { isSideJob } from "../names.ts";
import { asList, type CiStep, readCiFile } from "./ci-file.ts";

const SOURCE = ".gitlab-ci.yml";
const DEEPEST = 4;
const NOT_FOR_CHANGES =
  /^(?:tags|schedules|triggers|web|api)$|^\$CI_COMMIT_TAG(?! *== *null)|== *["'](?:schedule|web|trigger)/;
const HELD_BACK = /^(?:manual|never|on_failure)$/;

function extended(all: JsonObject, job: JsonObject, depth = 0): JsonObject {
  const names = depth < DEEPEST ? asList(job.extends).slice(0, DEEPEST) : [];
  const layers = [...names.map((name) => extended(all, objectOf(all[textOf(name)]), depth + 1)), job];
  return Object.assign({}, ...layers, {
    variables: Object.assign({}, ...layers.map(({ variables }) => objectOf(variables))),
  });
}

function runsForChanges({ only, rules, when }: JsonObject): boolean {
  const refs = asList(isObject(only) ? only.refs : only);
  const lets = (rule: JsonObject): boolean =>
    !HELD_BACK.test(textOf(rule.when)) && !NOT_FOR_CHANGES.test(textOf(rule.if));
  return (
    !HELD_BACK.test(textOf(when)) &&
    (refs.length === 0 || refs.some((ref) => !NOT_FOR_CHANGES.test(textOf(ref)))) &&
    (listOf(rules).length === 0 || asList(rules).map(objectOf).some(lets))
  );
}

export async function gitlabSteps(files: Tree): Promise<CiStep[]> {
  const main = await readCiFile(files, SOURCE);
  const paths = asList(main.include).map((entry) => joinPath(".", textOf(isObject(entry) ? entry.local : entry)));
  const all: JsonObject = Object.assign({}, ...(await Promise.all(paths.map((path) => readCiFile(files, path)))), main);
  const shared = { before_script: all.before_script, services: all.services, ...objectOf(all.default) };
  return Object.entries(all).flatMap(([name, value]) => {
    const job: JsonObject = { ...shared, ...extended(all, objectOf(value)) };
    const isElsewhere = job.environment || job.release || isSideJob(name) || isSideJob(textOf(job.stage));
    if (name.startsWith(".") || !job.script || isElsewhere || !runsForChanges(job)) return [];
    const variables = Object.entries({ ...objectOf(all.variables), ...objectOf(job.variables) });
    return {
      script: [...asList(job.before_script), ...asList(job.script)].map(textOf).join("\n"),
      name,
      folder: "",
      variables: Object.fromEntries(
        variables.filter((entry): entry is [string, string] => typeof entry[1] === "string"),
      ),
      source: SOURCE,
      job: name,
      mayFail: job.allow_failure === "true",
      hasSecret: job.secrets !== undefined,
      jobNeeds: listOf(job.services).length > 0 ? "service" : undefined,
    };
  });
}
