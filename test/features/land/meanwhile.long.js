import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { renderSummary } from "../../../src/commands/display/summary.ts";
import { until, WITH_REAL_IDS } from "../../support/project.js";
import { KEEP_BOTH, shop } from "./support.js";

describe.concurrent("land, while things happen", () => {
  test("tries again from where the user has committed, and moves no other branch", async () => {
    const repo = shop();
    const meanwhile = `if [ -e "$HOME/meanwhile" ]; then mv "$HOME/meanwhile" "$HOME/did"; sh "$HOME/did"; fi`;
    await repo.add("a", "a.txt", { gate: `${meanwhile}; grep -q a a.txt`, args: WITH_REAL_IDS });
    repo.commit("echo one >> other.txt");
    writeFileSync(
      join(repo.home, "meanwhile"),
      `cd '${repo.root}'; echo two >> other.txt; git commit -qam Two; git switch -qc side`,
    );
    expect((await repo.land()).outcomes).toEqual(["landed"]);
    expect(repo.sh("git log --format=%s main; git log -1 --format=%s; git status --short")).toBe(
      "Add a\nTwo\nMine\nStart\nTwo",
    );
    expect(await repo.verified("main")).toBe("proven");
  });

  test("killed around any of its writes, main is at either tip and the same command goes on", async () => {
    const repo = shop();
    const run = await repo.add("a", "list.txt");
    repo.later("a", KEEP_BOTH("list.txt"));
    repo.commit("echo mine >> list.txt");
    const old = repo.tip();
    repo.sh(`mkdir "$HOME/bin"; cp -a '${repo.desk}' "$HOME/saved"`);
    const git = repo.sh("command -v git");
    writeFileSync(
      join(repo.home, "bin", "git"),
      `#!/bin/sh\ncase " $* " in *" $AT "*) [ -n "$AFTER" ] && ${git} "$@"; kill -9 $PPID; exit 1;; esac\nexec ${git} "$@"\n`,
      { mode: 0o755 },
    );
    const moments = [
      ["read-tree"],
      ["add"],
      ["mktree"],
      ["merge"],
      ["merge", "yes"],
      ["update-ref -m donewhen"],
      ["update-ref -m donewhen", "yes"],
    ];
    for (const [AT, AFTER = ""] of moments) {
      repo.sh(
        `find '${repo.root}' '${repo.desk}/state' -mindepth 1 -delete; cp -a "$HOME/saved/." '${repo.desk}'`,
        repo.home,
      );
      const env = { AT, AFTER, PATH: `${repo.home}/bin:${repo.env.PATH}` };
      expect((await repo.text(["land", "--all", "--yes"], { env })).signal, AT).toBe("SIGKILL");
      const hasMoved = repo.tip() !== old;
      expect((await repo.land("--all")).outcomes, AT).toEqual([hasMoved ? "merged" : "landed"]);
      expect(repo.sh("git rev-parse main^; cat list.txt; git status --short"), AT).toBe(`${old}\nstart\nmine\na`);
      expect(repo.sh("git for-each-ref --format='%(refname:short) %(objectname)' refs/heads/donewhen")).toBe(
        `${run.branch} ${repo.tip()}`,
      );
      expect(await repo.json(["report", run.runId])).toMatchObject({ violations: [], proof: { commit: repo.tip() } });
    }
  });

  test("discard stops a run that is running, and removes it", async () => {
    const repo = shop();
    const running = repo.add("a", "a.txt", { first: 'echo yes > "$HOME/began"; sleep 600' });
    await until(() => repo.trace("began"));
    const { runs } = await repo.json(["status"]);
    expect(await repo.json(["discard", runs[0].runId, "--yes"])).toMatchObject({ code: 0, runId: runs[0].runId });
    expect(await running).toMatchObject({ outcome: "interrupted", isDiscarded: true, branch: null });
    const shown = renderSummary(await running, "en", (_, text) => text);
    expect(shown).toMatch(/^interrupted: stopped by donewhen discard/);
    expect(shown).not.toMatch(/nothing is lost|resume/);
    expect([repo.sh("git branch --list 'donewhen/*'"), (await repo.json(["status"])).runs]).toEqual(["", []]);
  });
});
