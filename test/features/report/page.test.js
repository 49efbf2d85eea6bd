import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { timelineOf } from "../../../src/engine/results/timeline.ts";
import { tiny } from "../../support/fixtures.js";
import { project } from "../../support/project.js";

/** The page's markup, and its words. */
async function pageOf(repo, args = [], options) {
  const { html, code } = await repo.json(["report", ...args, "--html", join(repo.home, "out", "page.html")], options);
  expect(code).toBe(0);
  const markup = readFileSync(html, "utf8");
  const text = markup.slice(markup.indexOf("<body>")).replace(/<[^>]*>/g, " ");
  return { markup, text: text.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code)).replace(/\s+/g, " ") };
}

describe.concurrent("donewhen report --html", () => {
  test("shows no hidden gate and no secret, and in a clone shows the proof with no timeline", async () => {
    // A longer secret would be kept out of the commit, and never reach the page.
    const repo = project({ ...tiny.files, ".gitignore": "local.env\n" }, { env: { SHOP_API_KEY: "kept-in-77" } });
    repo.sh("echo DB_PASSWORD=kept-in-88 > local.env");
    const token = `ghp_${"a1B2".repeat(9)}`;
    const agent = `${tiny.fix}; echo "it is $SHOP_API_KEY"; echo PLAIN=unmarked-99 > .env.production
      { echo $SHOP_API_KEY kept-in-88; printf '%480s${token}\\n' x\\ ; echo '-----BEGIN RSA PRIVATE KEY-----'
        echo MIIEowIBAAKCAQEAxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx; echo '-----END RSA PRIVATE KEY-----'; } > notes.txt`;
    const hidden = ["--hidden-gate", "echo unseen-words; grep -q 42 answer.txt"];
    const { runId } = await repo.run(agent, [...tiny.args, ...hidden, "--carry", "local.env"]);
    const { branch, proof } = await repo.json(["accept", runId]);
    const { markup, text } = await pageOf(repo);
    expect(markup).not.toMatch(/unseen-words|grep -q|kept-in|unmarked-99|ghp_|MIIEow/);
    expect(text).toMatch(/Proven.*hidden gate.*Timeline.*\.env\.production left out: may hold secrets.*notes\.txt/);

    repo.sh("git clone -q . ../clone; git init -q ../empty");
    const bare = await pageOf(repo, [branch], { cwd: "../clone" });
    expect(bare.text).toMatch(/Proven.*what the proof states.*answer\.txt.* \+ 42 /);
    expect(bare.markup).not.toMatch(/Timeline|unseen-words|ghp_/);
    expect((await pageOf(repo, [proof], { cwd: "../empty" })).text).toContain("The commits are not in this clone");

    const edited = join(repo.home, "edited.json");
    writeFileSync(edited, readFileSync(proof, "utf8").replace('"turns": 2', '"turns": 3'));
    const refused = await pageOf(repo, [edited]);
    expect(refused.text).toMatch(/Refused.*was edited after it was written/);
    expect(refused.text).not.toMatch(/Proven|checks passed/);
    const { markdown } = await repo.json(["report", edited]);
    expect(markdown).toMatch(/\*\*refused\*\*[\s\S]*was edited after it was written/);
    expect(markdown).not.toMatch(/\*\*proven|✅/);
  });

  test("bounds the diff of a refused check, says what it left out, and spells out hidden characters", async () => {
    const repo = project({ ...tiny.files, "old name.txt": "a\nb\nc\nd\n", place: "a file\n" });
    await repo.check(
      `printf '\\0\\1' > a.bin; echo {} > a-lock.json; git mv 'old name.txt' 'b [新].txt'; echo e >> 'b [新].txt'
      printf 'if (admin\\342\\200\\256) {\\r\\n' > c.js; rm place; mkdir place; echo inside > place/inner
      for n in 0 1 2 3 4 5 6 7 8 9 x; do seq 450 > z$n.txt; done`,
      ["--gate", "sh check.sh"],
    );
    const { text } = await pageOf(repo);
    expect(text).toMatch(/Refused.*What has to be mended.*the answer is 0.*The commit red/);
    expect(text).toContain("Left out, in whole or in part: 13 of 17 files.");
    expect(text).toMatch(/a-lock\.json left out: generated.*a\.bin left out: binary/);
    expect(text).toMatch(/old name\.txt → b \[新\]\.txt \+1 −0 .* 5 \+ e .*if \(admin\\u\{202e\}\) \{ /);
    expect(text).toMatch(/ place \+0 −1 @@ -1 \+0,0 @@ 1 − a file place\/inner /);
    expect(text).toMatch(/399 \+ 399 Left out: 51 more lines\..*zx\.txt left out: no room/);

    const refusal = async (file) => (await repo.json(["report", "--html", file])).error.code;
    expect(await Promise.all(["check.sh", "place"].map(refusal))).toEqual(["file-exists", "not-a-file"]);
    expect(repo.sh("git status --porcelain")).toBe("");
  });
});

test("a turn that was turned away is one row, which holds the judge's cost too", () => {
  const assessment = { findings: [], gates: [] };
  const events = [
    { type: "baseline", findings: [] },
    { type: "turn-started", turn: 1 },
    { type: "turned-away", costUsd: 0.25 },
    { type: "turn-started", turn: 1 },
    { type: "turn-ended", stop: "done", detail: "", blocked: null, costUsd: 1 },
    { type: "checked", assessment },
    { type: "judged", assessment, costUsd: 0.5 },
  ];
  const entries = events.map((event, at) => ({
    event,
    at: new Date(at * 1000).toISOString(),
    state: { start: {}, current: 0, turns: Math.min(at, 1) },
  }));
  expect(timelineOf(entries)).toMatchObject([
    { kind: "base" },
    { turn: 1, spending: { spentUsd: 1.75 }, agent: { durationMs: 1000 } },
  ]);
});
