// A clean checkout that outlives a check, with what set-up made in it and how the gates did on the base.
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { digestOf } from "../../core/contract/digest.ts";
import type { Installed } from "../../proof/gates/clean-checkout.ts";
import type { GateContext } from "../../proof/gates/gate-context.ts";
import { GateRunner } from "../../proof/gates/gate-runner.ts";
import { supportFolder } from "../../system/checkout-paths.ts";
import { stampsUnder } from "../../system/file-stamps.ts";
import { namesIn, remove } from "../../system/files.ts";
import { writeAtomic } from "../../system/temporary.ts";
import { isBytecode, type Keys, keysOf } from "./keys.ts";

/** A test may depend on the date or on a service, which no key holds. */
const RESULT_LIFE_MS = 24 * 3600 * 1000;

interface Memory {
  keys: Keys;
  installed?: Installed;
  /** Of every file that set-up made, before any gate ran. */
  stamps: [string, string][];
  result?: { key: string; at: number; text: string };
}

const digestOfMemory = (text: string): string => digestOf([DONEWHEN_VERSION, text]);

/** The file goes, so that a process which dies in the checkout leaves nothing to be believed. */
function takeMemory(path: string): Memory | undefined {
  const [digest, text = ""] = existsSync(path) ? readFileSync(path, "utf8").split("\n") : [];
  remove(path);
  return digest === digestOfMemory(text) ? JSON.parse(text) : undefined;
}

function stampsOf({ root }: GateRunner, { made }: Installed): Map<string, string> {
  return stampsUnder(root, [...made, supportFolder(root)], isBytecode);
}

/** Removes what gates have added among the installed files. False if one of those was changed. */
function restore(runner: GateRunner, installed: Installed, stamps: Memory["stamps"]): boolean {
  const now = stampsOf(runner, installed);
  if (!stamps.every(([path, stamp]) => now.get(path) === stamp && now.delete(path))) return false;
  for (const path of now.keys()) remove(resolve(runner.root, path));
  return true;
}

export class KeptCheckout {
  readonly logs: string;
  private readonly file: string;
  private memory: Memory | undefined;
  private runner: GateRunner | undefined;

  /** The caller keeps other processes out of the folder. */
  constructor(private readonly folder: string) {
    this.file = join(folder, "memory");
    this.logs = join(folder, "logs");
    remove(this.logs);
    mkdirSync(this.logs, { recursive: true, mode: 0o700 });
  }

  /** A later call takes over from the first, and may have fewer gates. */
  async open(gateContext: GateContext): Promise<GateRunner> {
    const runner = new GateRunner(gateContext, join(this.folder, "clean"));
    const memory = this.memory ?? (await this.recall(runner));
    runner.clean.installed = (this.runner?.clean ?? memory).installed;
    runner.clean.onInstalled = (installed) => {
      memory.stamps = [...stampsOf(runner, installed)];
    };
    [this.memory, this.runner] = [memory, runner];
    return runner;
  }

  /** What `keepResult` was last given, if it was for this key. */
  resultFor(key: string): string | undefined {
    const result = this.memory?.result;
    return result?.key === key && Math.abs(Date.now() - result.at) < RESULT_LIFE_MS ? result.text : undefined;
  }

  /** A new run of the base replaces the files that the result rests on. */
  forgetResult(): void {
    delete this.memory?.result;
  }

  keepResult(key: string, text: string): void {
    if (this.memory) this.memory.result ??= { key, at: Date.now(), text };
  }

  /** Without this call, the next process starts from nothing. */
  async close(): Promise<void> {
    const { runner, memory } = this;
    if (!runner || !memory) return;
    await runner.clean.reset();
    for (const name of namesIn(runner.scratch))
      if (join(runner.scratch, name) !== runner.clean.built.folder) remove(join(runner.scratch, name));
    const text = JSON.stringify({ ...memory, installed: runner.clean.installed });
    writeAtomic(this.file, `${digestOfMemory(text)}\n${text}`);
  }

  private async recall(runner: GateRunner): Promise<Memory> {
    const { root, clean, gateContext } = runner;
    const stored = takeMemory(this.file);
    const keys = await keysOf(gateContext);
    if (stored?.keys.machine !== keys.machine) remove(root);
    clean.checkout.forgetRepository(supportFolder(root));
    const memory = stored && digestOf(keys) === digestOf(stored.keys) ? stored : { keys, stamps: [] };
    if (memory !== stored) remove(clean.built.folder);
    if (stored?.installed && memory === stored && restore(runner, stored.installed, stored.stamps)) return stored;
    remove(supportFolder(root));
    return { ...memory, installed: undefined };
  }
}
