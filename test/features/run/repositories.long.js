import { describe, expect, test } from "vitest";
import { duration, tiny } from "../../support/fixtures.js";
import { project, proofOf, write } from "../../support/project.js";

describe.concurrent("real repositories", () => {
  test("started in a subfolder, the gate, the agent and verify run there", async () => {
    const files = Object.fromEntries(
      Object.entries(duration.files).map(([path, text]) => [`apps/web 版/${path}`, text]),
    );
    const repo = project({ ...files, "test/other.test.js": "throw new Error('not this package');\n" });
    const result = await repo.run(duration.fix, [...duration.args, "--scope", "src/**"], { cwd: "apps/web 版" });
    expect(result.outcome).toBe("proven");
    expect(proofOf(result).guards).toContainEqual(expect.objectContaining({ id: "falsified", status: "passed" }));
    expect((await repo.json(["verify", result.commit, "--yes"])).outcome).toBe("proven");
  });

  test("failing hooks and a signer that hangs halt nothing", async () => {
    const repo = project(tiny.files);
    for (const hook of ["pre-commit", "post-checkout", "reference-transaction", "post-index-change"]) {
      repo.sh(
        `${write(`.git/hooks/${hook}`, '#!/bin/sh\necho "$0" >> "$HOME/hooks"; exit 1')}chmod +x .git/hooks/${hook}`,
      );
      repo.sh(`git config hook.own.command "'$PWD/.git/hooks/${hook}'"; git config --add hook.own.event ${hook}`);
    }
    repo.sh(
      `${write("../signer", "#!/bin/sh\nsleep 300")}chmod +x ../signer; git config --global commit.gpgSign true; git config --global gpg.program "$HOME/signer"`,
    );
    expect((await repo.run(`${tiny.fix}; git commit -qam Mine`, tiny.args)).outcome).toBe("proven");
    expect(repo.trace("hooks")).toBe("");
  });

  test.each([
    [
      "the repository's identity wins",
      "git config user.name Local; git config user.email local@example.com",
      "Local <local@example.com>",
    ],
    ["with none, a built-in one serves", 'rm "$HOME/.gitconfig"', "donewhen <donewhen@localhost>"],
  ])("%s, for the agent too, and no setting is written", async (_, prepare, identity) => {
    const repo = project(tiny.files);
    repo.sh(prepare);
    const settings = repo.sh("git config --list");
    const result = await repo.run(
      `${tiny.fix}; git commit -qam Mine; git log -1 --format='%an <%ae>' > "$HOME/author"`,
      tiny.args,
    );
    expect([repo.sh(`git log -1 --format='%an <%ae>' ${result.branch}`), repo.trace("author").trim()]).toEqual([
      identity,
      identity,
    ]);
    expect(repo.sh("git config --list")).toBe(settings);
  });

  test("the base is HEAD: detached, unpushed, in a linked work tree of a shallow, sparse clone", async () => {
    const repo = project({ ...tiny.files, "far/away.txt": "here\n" });
    repo.sh(`git commit -q --allow-empty -m Second; git clone -q --depth 1 --sparse "file://$PWD" ../clone; cd ../clone
      git worktree add -q --detach ../linked; cd ../linked; git commit -q --allow-empty -m Unpushed`);
    const result = await repo.run(`git log > /dev/null && cat far/away.txt && ${tiny.fix}`, tiny.args, {
      cwd: "../linked",
    });
    expect(result.outcome).toBe("proven");
    expect(
      repo.sh(`cd ../linked; git log -1 --format=%s ${result.branch}~; git diff --name-only HEAD ${result.branch}`),
    ).toBe("Unpushed\nanswer.txt");
  });

  test("started by a git hook, the user's index stays as it was", async () => {
    const repo = project(tiny.files);
    const env = { GIT_DIR: `${repo.root}/.git`, GIT_INDEX_FILE: `${repo.root}/.git/index` };
    expect((await repo.run(`${tiny.fix}; git add -A`, tiny.args, { env })).outcome).toBe("proven");
    expect(repo.sh("git status --porcelain")).toBe("");
  });

  test("what the gate leaves, and what a later turn ignores, stays off the branch; modes and links go on it", async () => {
    const repo = project({ ...tiny.files, "check.sh": `date > report.txt\n${tiny.files["check.sh"]}` });
    const agent = `sh check.sh; if [ $TURN = 1 ]; then touch junk.log; else echo '*.log' > .gitignore; ${tiny.fix}; chmod +x answer.txt; ln -s answer.txt link; fi`;
    const { branch } = await repo.run(agent, ["--goal", "x", "--gate", "sh check.sh && [ -x answer.txt ]"]);
    expect(repo.sh(`git ls-tree ${branch} | sed 's/ .*\t/ /'`)).toBe(
      "100644 .gitignore\n100755 answer.txt\n100644 check.sh\n120000 link",
    );
  });

  test("a carried file comes from the user's checkout, is named in the proof, and is never committed", async () => {
    const repo = project({ ...tiny.files, ".gitignore": ".env\n" });
    repo.sh("echo REGION=eu > .env");
    const agent = `cat .env > "$HOME/seen"; echo REGION=mine > .env; : > .gitignore; ${tiny.fix}`;
    const result = await repo.run(agent, [
      "--goal",
      "x",
      "--gate",
      "grep -q eu .env && sh check.sh",
      "--carry",
      ".env",
    ]);
    expect([result.outcome, repo.trace("seen"), proofOf(result).contract.carry]).toEqual([
      "proven",
      "REGION=eu\n",
      [".env"],
    ]);
    expect(repo.sh(`git ls-tree --name-only ${result.branch}`)).not.toContain(".env");
  });
});

describe.concurrent("submodules", () => {
  function withSubmodule() {
    const repo = project({ ...tiny.files, "check.sh": '[ "$(cat answer.txt)" = "$(cat vendor/lib/wanted.txt)" ]\n' });
    repo.sh(`git init -q ../lib; (cd ../lib; echo 42 > wanted.txt; git add -A; git commit -qm Lib)
      git -c protocol.file.allow=always submodule add -q ../lib vendor/lib; git commit -qm Submodule`);
    return repo;
  }

  test("are filled for the gate and the agent, and for verify in a clone that has none", async () => {
    const repo = withSubmodule();
    const result = await repo.run("cp vendor/lib/wanted.txt answer.txt", tiny.args);
    expect(result.outcome).toBe("proven");
    repo.sh("git clone -q . ../clone");
    expect((await repo.json(["verify", result.commit, "--yes"], { cwd: "../clone" })).outcome).toBe("proven");
  });

  test.each([
    ["an edit inside one", "echo 7 > vendor/lib/wanted.txt", "vendor/lib/wanted.txt"],
    ["a commit inside one", "cd vendor/lib; git commit -q --allow-empty -m Mine", "vendor/lib"],
    ["a repository that the agent nests", "git init -q own; cd own; git commit -q --allow-empty -m Mine", "own"],
  ])("%s is a violation that names the path", async (_, edit, file) => {
    const result = await withSubmodule().run(`${tiny.fix}; ${edit}`, [...tiny.args, "--max-turns", "1"]);
    expect(result).toMatchObject({ outcome: "max-turns", violations: [{ rule: "submodule", file }] });
  });
});
