import { nameOf } from "../../core/contract/paths.ts";
import type { TestResult } from "../../languages/runners/runner.ts";
import { matches } from "../../languages/table.ts";
import { once } from "../evidence.ts";
import { changedFiles } from "../source/changed-files.ts";
import { isGenerated } from "../source/parsed.ts";
import { type ChangedCodeFile, changedCode } from "../source/statements.ts";
import { ownTests } from "./own-tests.ts";
import { type Coverage, probe } from "./probed-run.ts";

/** Was a file with changed functions never so much as loaded? Then the tests may be running a copy of it. */
function missesAFile(files: ChangedCodeFile[], { ranBy }: Coverage): boolean {
  return files.some(({ functions, probes }) => functions.length > 0 && !probes.some(({ id }) => ranBy.has(id)));
}

const isProduct = (path: string): boolean => matches("code", path) || /^[^.]+$|\.(?:so|node|wasm)$/.test(nameOf(path));

/** What the change's own tests run, with every other test left out where they pass that way. */
export const ownCoverage = once(async (evidence): Promise<Coverage | undefined> => {
  const { after, created, gateRunner } = evidence;
  const [own, files] = [await ownTests(evidence), await changedCode(evidence)];
  if (own.length === 0 || files.length === 0) return undefined;
  const beside = after.with("passed").filter(({ file }) => own.some((test) => test.file === file));
  const alone =
    (await probe(evidence, own)) ?? (beside.length > own.length ? await probe(evidence, beside) : undefined);
  if (alone && !missesAFile(files, alone)) return alone;
  const isCommitted = (await changedFiles(evidence)).some((file) => isProduct(file.path) && isGenerated(file));
  if (gateRunner.clean.holdsBuild || isCommitted) return undefined;
  return alone && !created.some(isProduct) ? alone : probe(evidence, after.with("passed"), true);
});

/** What all the tests of the files that hold the change's own tests run. */
export const nearCoverage = once(async (evidence): Promise<Coverage | undefined> => {
  const own = await ownCoverage(evidence);
  const files = new Set(own?.tests.map(({ file }) => file));
  const near = evidence.after.with("passed").filter(({ file }) => files.has(file));
  return !own || near.length === own.tests.length ? own : probe(evidence, near);
});

/** What every test runs. No file is run a second time for it. */
export const wholeCoverage = once(async (evidence): Promise<Coverage | undefined> => {
  const near = await nearCoverage(evidence);
  const ran = new Set(near?.tests);
  const rest = evidence.after.with("passed").filter((test) => !ran.has(test));
  if (!near || rest.length === 0) return near;
  const far = await probe(evidence, rest);
  if (!far) return undefined;
  const ids = new Set([...near.ranBy.keys(), ...far.ranBy.keys()]);
  const ranBy = new Map([...ids].map((id) => [id, [near, far].flatMap((one) => one.ranBy.get(id) ?? [])]));
  return { ...near, tests: [...ran, ...rest], ranBy, durationMs: near.durationMs + far.durationMs };
});

export const runs = ({ ranBy }: Coverage, test: TestResult, { id }: { id: string }): boolean =>
  ranBy.get(id)?.includes(test) === true;
