import { resolve } from "node:path";
import { readRecords } from "../runners/records.ts";
import type { Runner } from "../runners/runner.ts";
import { type BuildLaunch, SELECTION, type Selection } from "./build-tool.ts";

/** Linux takes no longer variable. */
const LONGEST_SELECTION = 100_000;

/** A build costs far more than the tests of a class, so whole classes run. */
function narrow({ tasks = {}, ...launch }: BuildLaunch, paths: string[], root: string): BuildLaunch[] {
  const files = paths.map((path) => resolve(root, path));
  const all = Object.keys(tasks);
  const tasksOf = (file: string): string[] => all.filter((task) => tasks[task]?.includes(file));
  // A file that has been deleted may have been any task's.
  const isKnown = files.every((file) => tasksOf(file).length > 0);
  const selection: Selection = { files, tasks: isKnown ? [...new Set(files.flatMap(tasksOf))] : all };
  const text = JSON.stringify(selection);
  return Buffer.byteLength(text) > LONGEST_SELECTION ? [] : [{ ...launch, env: { ...launch.env, [SELECTION]: text } }];
}

const ownFiles = /(?:^|\/)TEST-[^/]*\.xml$|\/(?:surefire-reports|failsafe-reports|reports\/tests)\//;

export const maven: Runner = { name: "maven", read: (traces) => readRecords("maven", traces), narrow, ownFiles };
export const gradle: Runner = { name: "gradle", read: (traces) => readRecords("gradle", traces), narrow, ownFiles };
