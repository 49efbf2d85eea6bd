import { describe, expect, test } from "vitest";
import { ENGLISH, JAPANESE } from "./features/intake/support.js";
import { duration } from "./support/fixtures.js";
import { project, write } from "./support/project.js";
import { writeFiles } from "./support/scratch.js";

const draftFor = (statement) => `## Plan

test_command: node --test
reference_module: {kind: no-module, reason: the first of its kind}

### U-001 Digest

\`digest\` gives one line for each entry.

- files: \`src/digest.js\`, \`test/digest.test.js\`
- contract: Create \`src/digest.js\`
- T-001 ${statement}
`;
const testOf = (statement) => `${duration.header}import { digest } from "../src/digest.js";

test("T-001 ${statement}", () => {
  assert.equal(digest(["a", "b"]), "a\\nb");
});
`;

describe.concurrent("from a vague request to a proof that a stranger can repeat", () => {
  test.each([
    ["en", ENGLISH, "two entries give two lines", "### Criteria"],
    ["ja", JAPANESE, "2 件なら 2 行になる", "### 受け入れ条件"],
  ])("in %s", async (lang, answers, statement, heading) => {
    const repo = project(duration.green, { env: { LANG: lang === "ja" ? "ja_JP.UTF-8" : "C.UTF-8" } });
    writeFiles(repo.desk, { "answers.json": JSON.stringify(answers) });
    expect((await repo.json(["intake", "digest", "--answers", "../answers.json"])).code).toBe(0);
    writeFiles(repo.root, { "issue.md": (await repo.text(["intake", "issue", "digest"])).stdout });
    expect(await repo.json(["qualify", "issue.md"])).toMatchObject({ verdict: "needs-plan", blockers: [] });
    expect((await repo.json(["run", "issue.md"])).violations[0].fix).toContain("--gate 'npm test'");

    const drafter = `cat <<'END'\n${draftFor(statement)}END`;
    expect((await repo.json(["plan", "issue.md", "--out", "issue.md", "--agent-cmd", drafter])).code).toBe(0);
    expect((await repo.json(["qualify", "issue.md"])).verdict).toBe("build-ready");
    repo.sh("git add -A && git commit -qm 'Add the issue'");

    const source = (body) => write("src/digest.js", `export const digest = (entries) => ${body};`);
    const agent = `${write("test/digest.test.js", testOf(statement))}
if [ $TURN = 1 ]; then ${source("entries.join()")} else ${source('entries.join("\\n")')} fi`;
    // The criteria are about where the result is delivered, which this work does not show.
    const held = await repo.run(agent, ["issue.md"]);
    expect(held).toMatchObject({ outcome: "needs-review", turns: 3, rules: ["criterion-open"] });
    const result = await repo.json(["accept", held.runId]);
    expect(result).toMatchObject({ outcome: "proven", criteria: { checked: 6 } });
    const { stdout: report } = await repo.text(["report"]);
    for (const part of ["**proven**", heading, answers["PB-OUT-SINK"]]) expect(report).toContain(part);

    repo.sh("git clone -q . ../clone");
    const elsewhere = { cwd: "../clone", env: { XDG_STATE_HOME: `${repo.home}/another-machine` } };
    const verified = await repo.json(["verify", result.branch, "--expect", "issue.md", "--yes"], elsewhere);
    expect(verified).toMatchObject({ code: 0, outcome: "proven", commit: result.commit });
  });
});
