import { readFileSync, writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { project } from "../../support/project.js";
import { NOTES } from "./support.js";

const APP = {
  "app/package.json": '{"scripts": {"test": "sh check.sh"}}',
  "app/check.sh": "grep -qx 5 src/total.txt",
  "app/src/total.txt": "4\n",
};

describe.concurrent("a designed spec", () => {
  test("runs to proven, and obeys a turn limit and a gate that are edited by hand", async () => {
    const repo = project(APP);
    const { path, spec } = await repo.json(["loop", "design", "Mend src/ so that the tests pass"], { cwd: "app" });
    expect(spec).toContain("- Gate: `cd app && npm test`\n- Scope: `app/src/**`");
    expect(await repo.run("echo 5 > app/src/total.txt", [path, "--verifier", "none"])).toMatchObject({
      outcome: "proven",
      turns: 1,
    });

    const edited = readFileSync(path, "utf8")
      .replace("turns: 30", "turns: 2")
      .replace("cd app && npm test", "grep -qx 6 app/src/total.txt");
    writeFileSync(path, edited);
    const agent = 'printf "5\\nturn $TURN\\n" > app/src/total.txt';
    expect(await repo.run(agent, [path, "--verifier", "none"])).toMatchObject({ outcome: "max-turns", turns: 2 });
  });

  test("with a count is proven by processing five notes, and not by deleting them", async () => {
    const repo = project(NOTES);
    const { path } = await repo.json(["loop", "design", "Inbox にある processed:false のメモ 5 件をカードにする"]);
    const agent = `for n in 1 2 3 4 5; do
      if [ $TURN = 1 ]; then rm Inbox/note-$n.md; else echo "processed: true" > Inbox/note-$n.md; fi
    done`;
    expect(await repo.run(agent, [path, "--verifier", "none"])).toMatchObject({ outcome: "proven", turns: 2 });
  });

  test("that no command decides ends needs-review", async () => {
    const repo = project({ "README.md": "Hello\n" });
    const { path } = await repo.json(["loop", "design", "Rewrite the README"]);
    expect(await repo.run("echo More >> README.md", [path, "--verifier", "none"])).toMatchObject({
      outcome: "needs-review",
      code: 3,
    });
  });
});
