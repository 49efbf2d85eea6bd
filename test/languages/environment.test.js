import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { agentEnvironment, gateEnvironment } from "../../src/languages/environment.ts";
import { goCaches } from "../../src/languages/go/caches.ts";
import { project, sed } from "../support/project.js";
import { scratch, writeFiles } from "../support/scratch.js";

const { root, home } = project({ "src/a.js": "", "deleted/a.js": "" });
writeFiles(root, { ".tools/bin/go": "", "dist/cli": "", "go.work": "", ".env": "" });
symlinkSync(root, join(home, "link"));
const ours = scratch({ "src/a.js": "" });

test.for([
  ["NODE_PATH", `/usr/lib:${root}/src`, `/usr/lib:${ours}/src`],
  ["PERL5LIB", `${root}/deleted`, `${ours}/deleted`],
  ["RUBYLIB", `${home}/link/src`, `${ours}/src`],
  ["PROJECT_ROOT", root, ours],
  ["CFLAGS", `-O2 -I${root}/src -g`, `-O2 -I${ours}/src -g`],
  ["PATH", `${root}/.tools/bin:${root}/dist`, `${root}/.tools/bin:${ours}/dist`],
  ["ENV_FILE", `${root}/.env`, `${root}/.env`],
  ["NEIGHBOUR", `${root}-two/src`, `${root}-two/src`],
  ["GOWORK", `${root}/go.work`, "off"],
  ["CARGO_TARGET_DIR", "/var/cache/cargo", undefined],
  ["UV_PROJECT_ENVIRONMENT", "/usr/local", undefined],
])("%s leads to no code in the user's checkout", ([name, value, wanted]) => {
  expect(gateEnvironment({ [name]: value }, root, ours, [])[name]).toBe(wanted);
  expect(agentEnvironment({ [name]: value }, root, ours)[name]).toBe(wanted);
});

test("a program that is linked into the user's checkout is the commit's", async () => {
  const bin = scratch();
  const repo = project({ "cli.sh": "#!/bin/sh\necho closed\n" }, { env: { PATH: `${bin}:${process.env.PATH}` } });
  symlinkSync(join(repo.root, "cli.sh"), join(bin, "shop"));
  const result = await repo.run(sed("s/closed/open/", "cli.sh"), [
    "--goal",
    "Mend",
    "--gate",
    "shop | grep -q open",
    "--max-turns",
    "1",
  ]);
  expect(result.outcome).toBe("proven");
});

test("Go's caches are where `go env -w` has put them", () => {
  const config = scratch({ "go/env": "GOCACHE=/srv/go-cache\n" });
  expect(goCaches({ env: {}, home: "/home/a", cache: "/home/a/.cache", config }).go).toContain("/srv/go-cache/");
});
