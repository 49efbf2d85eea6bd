// All that can change what set-up makes, and how the gates do on the base.
import { isAbsolute, join } from "node:path";
import { commandsOf } from "../../core/contract/command.ts";
import { runnableGates } from "../../core/contract/contract.ts";
import { digestOf } from "../../core/contract/digest.ts";
import { fromEach, LANGUAGES, matches } from "../../languages/table.ts";
import type { GateContext } from "../../proof/gates/gate-context.ts";
import { realPath } from "../../system/checkout-paths.ts";
import { without } from "../../system/environment.ts";
import { stampsUnder } from "../../system/file-stamps.ts";
import { git } from "../../system/git/git.ts";
import { runJob } from "../../system/job.ts";
import { findProgram } from "../../system/programs.ts";

const ASK_MS = 30_000;
/** These differ from one shell, window or conversation to the next. Any other variable may change a result. */
const INCIDENTAL =
  /^(?:_|PWD|OLDPWD|SHLVL|COLUMNS|LINES|WINDOWID|STY|GPG_TTY|SECURITYSESSIONID|\w*SESSION_(?:ID|KEY)|(?:SSH|TMUX|ITERM|KITTY|WEZTERM|ALACRITTY|KONSOLE|GNOME_TERMINAL|WT|VSCODE|STARSHIP|ATUIN|CLAUDE_CODE|CODEX)(?:_\w+)?)$/;

/** The programs that these lines start, and the scripts outside of the repository that they name. */
function programsIn(text: string, { repository: { root, env } }: GateContext): unknown {
  const paths = commandsOf(text).flatMap(({ words }) =>
    words.flatMap((word, at) => {
      const path = word.replace(/^(?:~|\$HOME)(?=\/)/, env.HOME ?? "");
      if (isAbsolute(path)) return at === 0 || matches("code", path) ? path : [];
      return (at === 0 && findProgram(word, env)) || [];
    }),
  );
  return [...stampsUnder(root, paths.map(realPath))];
}

function toolchains({ repository, contract, baseAnalysis, env, signal }: GateContext): Promise<string[]> {
  const cwd = join(repository.root, contract.folder);
  const used = LANGUAGES.flatMap(({ toolchain, code }) =>
    toolchain && findProgram(toolchain[0], env) && baseAnalysis.files.paths.some((path) => code?.test(path))
      ? [toolchain]
      : [],
  );
  return Promise.all(
    used.map(
      async ([command, ...args]) => (await runJob({ command, args, cwd, env, signal, timeoutMs: ASK_MS })).stdout,
    ),
  );
}

export interface Keys {
  /** Whatever was built under another one is of no use. */
  machine: string;
  /** An install script may read any file, so each base has its own. */
  setup: string;
}

export async function keysOf(gateContext: GateContext): Promise<Keys> {
  const { repository, contract, baseAnalysis, secrets, sandbox } = gateContext;
  const [versions, tags, ...isolated] = await Promise.all([
    toolchains(gateContext),
    git(repository, ["for-each-ref", "refs/tags"]),
    ...fromEach("isolation").map(({ inputs }) => inputs(gateContext)),
  ]);
  const { base, folder, passEnv, carry } = contract;
  const env = without(repository.env, (name) => INCIDENTAL.test(name));
  const steps = baseAnalysis.setup;
  // A temporary folder that the sandbox makes has a new name each time.
  const reach = [sandbox?.mechanism ?? null, { ...sandbox?.rules, [sandbox?.env.TMPDIR ?? ""]: undefined }];
  const programs = programsIn(
    [...steps.map(({ command }) => command), baseAnalysis.setupReach.text].join("\n"),
    gateContext,
  );
  const carried = [
    ...stampsUnder(
      repository.root,
      carry.map((path) => realPath(join(repository.root, path))),
      isBytecode,
    ),
  ];
  return {
    machine: digestOf([DONEWHEN_VERSION, versions]),
    setup: digestOf([
      base,
      tags,
      folder,
      steps,
      contract.setup,
      programs,
      env,
      passEnv,
      secrets,
      carried,
      isolated,
      reach,
    ]),
  };
}

export const isBytecode = (name: string): boolean => BYTECODE.includes(name);
const BYTECODE = fromEach("bytecodeFolder");

/** What the base's result depends on, beside the keys of its set-up. */
export function gatesKey(gateContext: GateContext, optional: readonly string[]): string {
  const { contract, baseAnalysis, timeoutMs } = gateContext;
  const { hiddenGates, knownFailures, mode, tests } = contract;
  const programs = programsIn(baseAnalysis.reach.text + baseAnalysis.hiddenReach.text, gateContext);
  return digestOf([runnableGates(contract), optional, hiddenGates, knownFailures, mode, tests, timeoutMs, programs]);
}
