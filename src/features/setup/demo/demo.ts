import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { shellWord } from "../../../core/findings/text.ts";
import { type Context, type Progress, withFiles } from "../../../engine/context.ts";
import type { RunResult } from "../../../engine/results/result.ts";
import { lacksSandbox } from "../../../engine/sandbox.ts";
import { withoutGitPlace } from "../../../system/environment.ts";
import { git } from "../../../system/git/git.ts";
import { identityNamed } from "../../../system/git/repository.ts";
import { temporaryFolder } from "../../../system/temporary.ts";
import { report } from "../../report/index.ts";
import { run } from "../../run/index.ts";
import { DEMO_FILES, scriptedAgent } from "./project.ts";
import { demoMessages } from "./words.ts";

export type DemoResult = RunResult & { repository: string; patch: string; report: string };

/** A real run in a temporary repository, with a script in the agent's place. */
export async function demo(context: Context): Promise<DemoResult> {
  const { lang } = context;
  return withFiles(context, async () => {
    const home = temporaryFolder("demo");
    const root = join(home, "initials");
    const files = { ...DEMO_FILES, "../scripted-agent.mjs": scriptedAgent(demoMessages[lang].agentSays) };
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), text);
    }
    const env = { ...withoutGitPlace(context.env), XDG_STATE_HOME: join(home, "state") };
    const place = { root, env, lang };
    await git(place, ["init", "--quiet", "--initial-branch=main"]);
    await git(place, ["add", "--all", "--force"]);
    await git(place, ["commit", "--quiet", "-m", "Start"], { env: identityNamed() });

    const onProgress = (progress: Progress): void => {
      // The intro has said what is asked for, so only the turns are told.
      if (progress.type === "proposal") return;
      if (progress.type !== "recorded" || !/^(?:started|baseline|published)$/.test(progress.event.type))
        context.onProgress?.(progress);
    };
    const inside = { ...context, cwd: root, env, onProgress };
    const agentCmd = `node ${shellWord(join(home, "scripted-agent.mjs"))}`;
    // The agent is a script of ours, so a machine with no sandbox can show the demo too.
    const sandbox = (await lacksSandbox(undefined, env)) ? "off" : "auto";
    const result = await run(
      { issue: "issue.md", gate: ["npm test"], agentCmd, sandbox, yes: true, maxTurns: 3 },
      inside,
    );
    if (result.outcome !== "proven") return { ...result, repository: root, patch: "", report: "" };
    const patch = await git(place, ["show", "--no-color", "--no-ext-diff", "--format=%h %s", result.branch ?? ""]);
    return { ...result, repository: root, patch, report: (await report({}, inside)).markdown };
  });
}
