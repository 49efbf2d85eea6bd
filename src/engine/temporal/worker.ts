import { setMaxListeners } from "node:events";
import { existsSync, mkdirSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { digestOf } from "../../core/contract/digest.ts";
import { InputError, KnownError, NeedsPersonError } from "../../core/findings/errors.ts";
import { oneLine } from "../../core/findings/text.ts";
import type { Locale } from "../../core/locale.ts";
import { withoutGitPlace } from "../../system/environment.ts";
import { findRepository } from "../../system/git/find-repository.ts";
import { type GitPlace, git } from "../../system/git/git.ts";
import { remoteUrls } from "../../system/git/repository.ts";
import { takeLock } from "../../system/lock.ts";
import { killMarked, withMark } from "../../system/processes.ts";
import { createRedactor } from "../../system/redact.ts";
import { stateHome } from "../../system/state-home.ts";
import { type Context, warn, withFiles } from "../context.ts";
import type { PlanFormat } from "../steps/plan-format.ts";
import { isInWorker } from "../worker-mark.ts";
import { remoteNamed } from "./engine.ts";
import { assertReachable, type Remote, remoteAt } from "./remote.ts";
import { RemoteClone } from "./remote-clone.ts";
import { loadTemporal, serverFailure, serverFrom } from "./server.ts";
import { temporalMessages } from "./words.ts";
import { type RunNotice, WorkerActivities } from "./worker-activities.ts";

type WorkerNotice = RunNotice | { type: "ready"; address: string; remotes: string[]; areGiven: boolean };

interface Served {
  remote: Remote;
  checkout: string | undefined;
}

function render(notice: WorkerNotice, lang: Locale): string {
  const words = temporalMessages[lang];
  switch (notice.type) {
    case "ready":
      return [
        notice.areGiven ? words.serving : words.servingOwn,
        ...notice.remotes.map((remote) => `  ${remote}`),
        words.ready(notice.address),
      ].join("\n");
    case "took-up":
      return `${notice.runId} · ${words.tookUp(oneLine(notice.state.contract.title, 80))}`;
    case "let-go":
      return `${notice.runId} · ${notice.state.ending?.outcome ?? words.letGo}`;
    case "failed":
      return `${notice.runId} · ${notice.failure.code}: ${oneLine(notice.failure.message, 1000)}`;
  }
}

async function remotesToServe(given: string[] | undefined, home: GitPlace, context: Context): Promise<Served[]> {
  const words = temporalMessages[context.lang];
  const here = await findRepository(context.cwd, context.env, context.lang);
  const own = new Map<string, Remote>();
  if (here) for (const name of (await remoteUrls(here)).keys()) own.set(name, await remoteNamed(name, here));
  const served = new Map<string, Served>();
  for (const name of given ?? own.keys()) {
    if (!own.has(name) && !/[:/\\]/.test(name) && !existsSync(join(context.cwd, name)))
      throw new InputError("no-such-remote", words.noSuchRemote(oneLine(name), [...own.keys()]));
    const remote = own.get(name) ?? remoteAt(await git(home, ["ls-remote", "--get-url", "--", name]), context.cwd);
    const isOwn = [...own.values()].some(({ queue }) => queue === remote.queue);
    try {
      await assertReachable(home, remote);
      served.set(remote.queue, { remote, checkout: isOwn ? here?.root : undefined });
    } catch (error) {
      if (given || own.size === 1 || !(error instanceof KnownError)) throw error;
      warn(context, { rule: "temporal", ...error.problem });
    }
  }
  if (served.size === 0) throw new InputError("usage", words.nothingToServe);
  return [...served.values()];
}

/** Workers on one machine share nothing. Each takes the first folder that is free, and finds its copies there again. */
function inOwnFolder<Result>(context: Context, body: (folder: string) => Promise<Result>): Promise<Result> {
  return withFiles(context, () => {
    for (let number = 1; ; number += 1) {
      const folder = join(stateHome(context), "workers", String(number));
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      const lock = takeLock(folder);
      if ("release" in lock) return body(realpathSync(folder)).finally(lock.release);
    }
  });
}

/** Takes the steps of runs from a Temporal server, until the signal. */
export async function worker(
  options: { address?: string; remote?: string[]; jobs?: number },
  planFormat: PlanFormat,
  context: Context,
  say: (line: string) => void,
): Promise<{ remotes: string[] }> {
  const { lang, signal = new AbortController().signal } = context;
  if (isInWorker(context.env)) throw new NeedsPersonError("self-approval", temporalMessages[lang].insideAgent);
  const server = serverFrom(options.address, context);
  const { serve, sdk } = loadTemporal("worker", context);
  return inOwnFolder(context, async (folder) => {
    const mark = `worker-${digestOf(folder).slice(-16)}`;
    // With the TEMPORAL_ variables, an agent or a gate could read the history, which holds the key to the hidden gates.
    const safe = Object.entries(withoutGitPlace(context.env)).filter(([name]) => !/^TEMPORAL_/i.test(name));
    const home = { root: folder, env: withMark(Object.fromEntries(safe), mark), lang };
    await killMarked(mark);
    const served = await remotesToServe(options.remote, home, context);
    const clones = new Map(
      served.map(({ remote, checkout }) => [remote.queue, new RemoteClone(home, remote, checkout)]),
    );
    for (const clone of clones.values()) await clone.sweep();
    const remotes = served.map(({ remote }) => remote.shown);
    const tell = (notice: WorkerNotice): void => say(render(notice, lang));
    setMaxListeners(0, signal);
    await serve(sdk, {
      server,
      queues: [...clones.keys()],
      jobs: options.jobs ?? 1,
      handlers: new WorkerActivities(clones, planFormat, context, tell),
      signal,
      onReady: () => tell({ type: "ready", address: server.address, remotes, areGiven: options.remote !== undefined }),
      onTrouble: (text) =>
        warn(context, { rule: "temporal", message: oneLine(createRedactor(context.env).text(text)) }),
    }).catch((error) => {
      throw serverFailure(error, server, context);
    });
    return { remotes };
  });
}
