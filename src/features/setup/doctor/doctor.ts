import { accessSync, constants, existsSync } from "node:fs";
import { dirname } from "node:path";
import { diagnoseAgents } from "../../../agents/diagnose.ts";
import { messageOf } from "../../../commands/exit-codes.ts";
import type { Settings } from "../../../commands/settings/schema.ts";
import { readSettings } from "../../../commands/settings/settings.ts";
import { KnownError } from "../../../core/findings/errors.ts";
import type { Context } from "../../../engine/context.ts";
import { filesIn, findSetup } from "../../../proof/gates/setup.ts";
import { git } from "../../../system/git/git.ts";
import { headOf, openRepository, type Repository } from "../../../system/git/repository.ts";
import { findProgram } from "../../../system/programs.ts";
import { findLauncher } from "../../../system/sandbox/find.ts";
import { sandboxMessages } from "../../../system/sandbox/words.ts";
import { stateHome } from "../../../system/state-home.ts";
import { systemMessages } from "../../../system/words.ts";
import { doctorMessages } from "./words.ts";

interface Diagnosis {
  name: string;
  /** `absent` is something optional that is not there. */
  status: "ok" | "absent" | "problem";
  detail: string;
  fix?: string;
}

export interface DoctorResult {
  /** Whether a run could start here. */
  ok: boolean;
  checks: Diagnosis[];
}

type Seen = Omit<Diagnosis, "name">;

async function diagnose(name: string, look: () => Promise<Seen>): Promise<Diagnosis> {
  try {
    return { name, ...(await look()) };
  } catch (error) {
    if (!(error instanceof KnownError)) throw error;
    return { name, status: "problem", detail: messageOf(error), fix: error.problem.fix };
  }
}

async function gitVersion({ cwd, env, lang }: Context): Promise<Seen> {
  const detail = (await git({ root: cwd, env, lang }, ["--version"])).replace("git version ", "");
  const [major = 0, minor = 0] = detail.split(".").map(Number);
  return major > 2 || minor >= 31
    ? { status: "ok", detail }
    : { status: "problem", detail, fix: systemMessages[lang].noGit.fix };
}

function stateFolder(context: Context): Seen {
  const detail = stateHome(context);
  let existing = detail;
  while (!existsSync(existing)) existing = dirname(existing);
  try {
    accessSync(`${existing}/.`, constants.W_OK);
    return { status: "ok", detail };
  } catch {
    return { status: "problem", detail, fix: systemMessages[context.lang].fileFailed("").fix };
  }
}

async function sandbox(settings: Settings, { env, lang }: Context): Promise<Seen> {
  const words = sandboxMessages[lang];
  if (settings.sandbox === "off") return { status: "absent", detail: words.off };
  const launcher = await findLauncher(env);
  return launcher
    ? { status: "ok", detail: words.names[launcher.mechanism] }
    : { status: "problem", detail: words.noneForAgent.message, fix: words.noneForAgent.fix };
}

async function setupTools(repository: Repository): Promise<Seen> {
  const words = doctorMessages[repository.lang];
  const commands = (await findSetup(filesIn(repository.root), [repository.folder])).map(({ command }) => command);
  const missing = commands
    .map((command) => command.split(" ")[0] ?? "")
    .find((tool) => !findProgram(tool, repository.env));
  if (missing) return { status: "problem", detail: commands.join("; "), fix: words.installTool(missing) };
  return commands.length > 0
    ? { status: "ok", detail: commands.join("; ") }
    : { status: "absent", detail: words.noLockfile };
}

async function diagnoseProject({ cwd, env, lang }: Context): Promise<{ checks: Diagnosis[]; settings: Settings }> {
  const checks: Diagnosis[] = [];
  let settings: Settings = {};
  const found = await diagnose("repository", async () => {
    const repository = await openRepository(cwd, env, lang);
    await headOf(repository);
    checks.push(
      await diagnose("settings", async () => {
        settings = readSettings(repository);
        const keys = Object.keys(settings).join(", ");
        return keys ? { status: "ok", detail: keys } : { status: "absent", detail: doctorMessages[lang].noSettings };
      }),
    );
    if (!settings.setup) checks.push(await diagnose("setup", () => setupTools(repository)));
    return { status: "ok", detail: repository.root };
  });
  // Standing outside a repository is no fault of the installation.
  return { checks: [found.status === "ok" ? found : { ...found, status: "absent" }, ...checks], settings };
}

/** Says what is installed and usable. It runs no gate, and sends no request to a model. */
export async function doctor(context: Context): Promise<DoctorResult> {
  const { env, lang } = context;
  const words = doctorMessages[lang];
  const checks: Diagnosis[] = [
    { name: "node", status: "ok", detail: process.versions.node },
    await diagnose("git", () => gitVersion(context)),
    { name: "state", ...stateFolder(context) },
  ];
  const project = await diagnoseProject(context);
  checks.push({ name: "sandbox", ...(await sandbox(project.settings, context)) }, ...project.checks);
  const isSound = checks.every(({ status }) => status !== "problem");
  const agents = (await diagnoseAgents(env, lang)).map(({ name, installed, version, loggedIn, fix }): Diagnosis => {
    if (!installed) return { name, status: "absent", detail: words.notInstalled, fix };
    const detail = [version, words.login(loggedIn)].filter(Boolean).join(", ");
    return { name, status: loggedIn === false || (fix && !version) ? "problem" : "ok", detail, fix };
  });
  return {
    ok:
      isSound &&
      ((project.settings.agentCmd ?? project.settings.agentAcp) !== undefined ||
        agents.some(({ status }) => status === "ok")),
    checks: [...checks, ...agents],
  };
}
