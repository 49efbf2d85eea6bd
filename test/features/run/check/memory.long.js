import { utimesSync } from "node:fs";
import { dirname } from "node:path";
import { describe, expect, test } from "vitest";
import { duration, tiny } from "../../../support/fixtures.js";
import { project, until, write } from "../../../support/project.js";

const SETUP = 'echo setup >> "$HOME/ran"; mkdir -p deps; echo sound > deps/lib';
const GATE = 'cat answer.txt >> "$HOME/ran"; grep -q sound deps/lib && test ! -e deps/extra && sh check.sh';

/** `ran` lists the set-ups and the answers that the gate saw: 0 on the base, and 42 on the work. */
function checked(files = {}) {
  const repo = project({ ...tiny.files, ".gitignore": "deps\n.env\n", ...files });
  repo.sh(
    `${tiny.fix}; echo A=1 > .env; mkdir "$HOME/bin"; printf '#!/bin/sh\n' > "$HOME/bin/tool"; chmod +x "$HOME/bin/tool"`,
  );
  repo.env.PATH += `:${repo.home}/bin`;
  async function ran(args = [], { gate = `tool; ${GATE}`, env } = {}) {
    repo.sh(': > "$HOME/ran"');
    const result = await repo.json(["check", "--gate", gate, "--setup", SETUP, "--carry", ".env", "--yes", ...args], {
      env,
    });
    return Object.assign([...new Set(repo.trace("ran").trim().split("\n"))], { result });
  }
  return { repo, ran };
}

const ALL = ["setup", "0", "42"];
const plain = (list) => [...list];

describe.concurrent("what a check remembers", () => {
  test("a second check runs neither the set-up nor the base, verify runs both, and clean forgets", async () => {
    const { repo, ran } = checked();
    expect(plain(await ran())).toEqual(ALL);
    repo.sh("echo more > notes.txt");
    const second = await ran([], { env: { SHLVL: "7", TERM_SESSION_ID: "other" } });
    expect([plain(second), second.result.outcome]).toEqual([["42"], "proven"]);
    expect(Object.keys(repo.stored()).filter((path) => /(?:\.env|notes\.txt)$/.test(path))).toEqual([]);

    repo.sh(': > "$HOME/ran"');
    expect((await repo.json(["verify", second.result.commit, "--yes"])).outcome).toBe("proven");
    expect(repo.trace("ran")).toMatch(/^setup\n(?:0\n)+42\n$/);
    expect((await repo.json(["clean"])).forgotten).toHaveLength(1);
    expect(plain(await ran())).toEqual(ALL);
  });

  test.each([
    ["the base", "git commit -q --allow-empty -m Later", [], {}, ALL],
    ["a variable", "", [], { env: { FEATURE: "on" } }, ALL],
    ["a carried file", "echo A=22 > .env", [], {}, ALL],
    ["the set-up", "", ["--setup", "true"], {}, ALL],
    ["a lockfile of the work", "echo {} > composer.lock; echo {} > package-lock.json", [], {}, ["setup", "42"]],
    ["the gate", "", [], { gate: GATE }, ["0", "42"]],
    ["a program of the gate", 'echo : >> "$HOME/bin/tool"', [], {}, ["0", "42"]],
    ["the known failures", "", ["--known-failure", "x"], {}, ["0", "42"]],
    [
      "the memory's own file",
      'for f in "$XDG_STATE_HOME"/donewhen/kept/*/*/memory; do echo "{" > "$f"; done',
      [],
      {},
      ALL,
    ],
  ])("a change to %s is noticed", async (_, script, args, options, expected) => {
    const { repo, ran } = checked();
    await ran();
    repo.sh(script);
    expect(plain(await ran(args, options))).toEqual(expected);
  });

  test.each([
    ["changes an installed file", "echo spoiled > deps/lib", ["setup", "42"]],
    ["adds one", "touch deps/extra", ["42"]],
  ])("work that %s leaves nothing for the next", async (_, spoil, expected) => {
    const { repo, ran } = checked();
    const gate = `${GATE}; code=$?; if [ -e spoil.txt ]; then ${spoil}; fi; exit $code`;
    repo.sh("touch spoil.txt");
    await ran([], { gate });
    repo.sh("rm spoil.txt");
    const next = await ran([], { gate });
    expect([plain(next), next.result.outcome]).toEqual([expected, "proven"]);
  });

  test("a package that builds as it installs is installed once, and built once for each version of the source", async () => {
    const scripts = {
      preinstall: 'echo install >> "$HOME/ran"',
      prepare: 'echo build >> "$HOME/ran"; test -e built.stamp || cp -r src dist; touch built.stamp',
      test: "node --test",
    };
    const fromBuild = (text) => text.replace("../src/", "../dist/");
    const repo = project({
      ...duration.green,
      ".gitignore": "dist\nbuilt.stamp\n",
      "package.json": JSON.stringify({ type: "module", scripts }),
      "package-lock.json": '{ "lockfileVersion": 3, "packages": {} }',
      "test/minutes.test.js": fromBuild(duration.passing),
    });
    const outcome = async () => (await repo.json(["check", "--gate", "npm test", "--yes"])).outcome;
    repo.sh(duration.fix + write("test/minutes.test.js", fromBuild(duration.passing + duration.failing)));
    expect([await outcome(), repo.trace("ran")]).toEqual(["proven", "install\nbuild\nbuild\n"]);
    repo.sh(': > "$HOME/ran"; git checkout -q src');
    expect([await outcome(), repo.trace("ran")]).toEqual(["refused", "build\n"]);
  });

  test("a base that was red only while a service was down is no evidence later", async () => {
    const repo = project({ "a.js": "" });
    const check = () => repo.json(["check", "--gate", 'test -e "$HOME/up"', "--yes"]);
    repo.sh("echo 'export const a = 1;' > a.js");
    expect((await check()).outcome).toBe("refused");
    repo.sh('touch "$HOME/up"');
    expect((await check()).outcome).toBe("needs-review");
  });

  test("a check beside another gets a checkout of its own, and one that was killed leaves nothing to believe", async () => {
    const { repo, ran } = checked();
    const gate = `${GATE}; code=$?; if rm "$HOME/hold"; then echo held > "$HOME/held"; sleep 60; fi; exit $code`;
    await ran([], { gate });
    repo.sh('touch "$HOME/hold"');
    const held = repo.start(["check", "--gate", gate, "--setup", SETUP, "--carry", ".env", "--yes"]);
    await until(() => repo.trace("held"));
    const beside = await ran([], { gate: 'cat answer.txt >> "$HOME/ran"' });
    expect(plain(beside)).toEqual(ALL);
    held.child.kill("SIGKILL");
    await held.done;
    expect(plain(await ran([], { gate }))).toEqual(ALL);
  });

  test("a checkout that no check has used for a week is removed", async () => {
    const { repo, ran } = checked();
    await ran();
    const longAgo = new Date(Date.now() - 8 * 24 * 3600 * 1000);
    utimesSync(dirname(Object.keys(repo.stored()).find((path) => path.endsWith("/memory"))), longAgo, longAgo);
    expect(plain(await ran())).toEqual(ALL);
  });
});
