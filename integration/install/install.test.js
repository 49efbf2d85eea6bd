import { execFile } from "node:child_process";
import { readdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import { describe, expect, test } from "vitest";
import { duration } from "../../test/support/fixtures.js";
import { guardsOf, project } from "../../test/support/project.js";
import { scratch } from "../../test/support/scratch.js";

const ROOT = join(import.meta.dirname, "..", "..");
const CURRENT_NODE = join(import.meta.dirname, ".tools", "node", "bin");
const NPM_12 = join(import.meta.dirname, ".tools", "npm", "node_modules", ".bin");
// npm needs the machine's own settings to find its registry, and none of those that `npm run` adds.
const npmEnv = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(?!config_(?:registry|cache|userconfig)$)/.test(name)),
);
const sh = async (script, cwd, env = npmEnv) => (await promisify(execFile)("sh", ["-ec", script], { cwd, env })).stdout;

const PROGRAM = `import { DonewhenError, qualify, type RunResult, run } from "donewhen";

const verdict: "build-ready" | "needs-plan" | "needs-fix" | "needs-split" = (await qualify({ issue: "issue.md" })).verdict;
// @ts-expect-error: a limit is a number
const refused: RunResult | unknown = await run({ goal: "x", maxTurns: "3" }).catch((error: unknown) => error);
console.log(verdict, refused instanceof DonewhenError && refused.code);
`;

/** The demo and a real run, with these folders first on the PATH. */
async function tryOut(...bins) {
  const repo = project({ ...duration.files, "issue.md": duration.issue });
  const env = { ...repo.env, PATH: [...bins, repo.env.PATH].join(delimiter), TMPDIR: scratch(), AGENT: duration.fix };
  const donewhen = async (command) => JSON.parse(await sh(`donewhen ${command} --json`, repo.root, env));
  expect((await donewhen("demo")).outcome).toBe("proven");
  const result = await donewhen('run issue.md --agent-cmd "$AGENT" --yes');
  expect(result.outcome).toBe("proven");
  expect(guardsOf(result)).toMatchObject({ "tests-kept": "passed", yardstick: "passed", falsified: "passed" });
  return { repo, result, node: Number(await sh("node -p 'parseInt(process.versions.node)'", repo.root, env)) };
}

describe.concurrent("outside the checkout", () => {
  test("a tarball gives the command on a current Node too, and the library with its types", async () => {
    const folder = scratch({ "package.json": '{"type": "module"}', "main.ts": PROGRAM, "issue.md": duration.issue });
    await sh(`npm pack --silent --ignore-scripts --pack-destination '${folder}'`, ROOT);
    await sh("npm install --silent --no-audit ./donewhen-*.tgz", folder);
    expect(readdirSync(join(folder, "node_modules")).filter((name) => !name.startsWith("."))).toEqual(["donewhen"]);
    const { repo, result, node } = await tryOut(join(folder, "node_modules", ".bin"), CURRENT_NODE);
    expect(node, "Run integration/install/install-tools.sh").toBeGreaterThanOrEqual(26);
    // A proof is made on one Node and repeated on another.
    expect(await repo.json(["verify", result.branch, "--yes"])).toMatchObject({ outcome: "proven" });
    const tsc = join(ROOT, "node_modules", ".bin", "tsc");
    expect(await sh(`'${tsc}' --strict --module nodenext --target es2022 main.ts && node main.js`, folder)).toBe(
      "build-ready usage\n",
    );
  });

  test("a global install from git builds itself, on the npm that refuses git unless it is told", async () => {
    const folder = scratch();
    // What is committed may be behind, and a checkout may be shallow, so the files as they are become a repository.
    await sh(
      `git ls-files -z --cached --others --exclude-standard | xargs -0 ls -d 2>/dev/null | tar -cf - -T - | tar -xf - -C '${folder}'`,
      ROOT,
    );
    await sh(
      "git init -q && git add -A && git -c user.name=Test -c user.email=test@example.com commit -qm Start",
      folder,
    );
    const prefix = scratch();
    const env = { ...npmEnv, PATH: [NPM_12, CURRENT_NODE, npmEnv.PATH].join(delimiter) };
    expect(await sh("npm --version", prefix, env), "Run integration/install/install-tools.sh").toMatch(/^12\./);
    const install = `npm install --no-audit --global --prefix '${prefix}' --install-links 'git+file://${folder}'`;
    await expect(sh(install, prefix, env)).rejects.toThrow("EALLOWGIT");
    await sh(`${install} --allow-git=all`, prefix, env);
    await tryOut(join(prefix, "bin"));
  });
});
