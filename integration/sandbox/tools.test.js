// Each tool starts with an empty home, and fills its cache from the real registry while it is confined.
import { execSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { describe, expect, test } from "vitest";
import { scratch } from "../../test/support/scratch.js";
import { javaHome } from "../runners/jvm-support.js";
import { realisticHome, STAGES, staged, TOOLS } from "./support.js";

const MODULES = join(import.meta.dirname, "node_modules");
const FOLDERS = [join(MODULES, ".bin"), join(import.meta.dirname, "../../.tools/bin"), join(TOOLS, "maven/bin")];
/** The machine's certificates and proxies stay. Its caches do not. */
const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => /CERT|_CA_|CAINFO|PROXY|REGISTRY|INDEX/i.test(name)),
  ),
  PATH: [...FOLDERS, process.env.PATH].join(delimiter),
  JAVA_HOME: javaHome(),
  RUSTUP_HOME: process.env.RUSTUP_HOME ?? join(homedir(), ".rustup"),
  // Compiling Go's own library for each home, and tuning a short-lived Java, would only cost time.
  CGO_ENABLED: "0",
  GOCACHE: join(TOOLS, "go-cache"),
  MAVEN_OPTS: "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
};

const manifest = (more) =>
  JSON.stringify({ name: "app", version: "1.0.0", dependencies: { "is-number": "7.0.0" }, ...more });
const node = { "package.json": manifest(), "test.cjs": 'require("node:assert")(require("is-number")(1));' };
const POM = `<project><modelVersion>4.0.0</modelVersion><groupId>app</groupId><artifactId>app</artifactId><version>1</version>
<properties><maven.compiler.source>8</maven.compiler.source><maven.compiler.target>8</maven.compiler.target></properties>
<dependencies><dependency><groupId>junit</groupId><artifactId>junit</artifactId><version>4.13.2</version></dependency></dependencies></project>`;

/** `lock` makes the lockfile, outside the sandbox and with another home. `cache` is what has to fill. */
const CASES = {
  npm: { files: node, lock: "npm install --package-lock-only", gate: "node test.cjs", cache: ".npm/_cacache" },
  pnpm: {
    files: node,
    lock: "pnpm install --lockfile-only",
    gate: "pnpm exec node test.cjs",
    cache: ".local/share/pnpm/store",
  },
  "Yarn 1": {
    files: node,
    lock: "yarn install && rm -r node_modules",
    gate: "yarn node test.cjs",
    cache: ".cache/yarn",
  },
  "Yarn 4": {
    files: {
      ...node,
      ".yarnrc.yml": `yarnPath: ${JSON.stringify(join(MODULES, "yarn-berry/bin/yarn.js"))}`,
      ".gitignore": ".yarn\n.pnp.*\n",
    },
    lock: "yarn install --no-immutable && rm -r .yarn .pnp.*",
    gate: "yarn node test.cjs",
    cache: ".yarn/berry/cache",
  },
  uv: {
    files: {
      "pyproject.toml":
        '[project]\nname = "app"\nversion = "1"\nrequires-python = ">=3.9"\ndependencies = ["six==1.16.0"]\n',
    },
    lock: "uv lock",
    gate: "uv run python -c 'import six'",
    cache: ".cache/uv",
  },
  pip: {
    files: { "app.py": "import six\n" },
    args: ["--setup", "pip install --ignore-installed six==1.16.0"],
    gate: "python3 app.py",
    cache: ".cache/pip",
  },
  cargo: {
    files: {
      "Cargo.toml": '[package]\nname = "app"\nversion = "1.0.0"\nedition = "2021"\n[dependencies]\nitoa = "1"\n',
      "src/lib.rs": '#[test]\nfn formats() { assert_eq!(itoa::Buffer::new().format(1), "1"); }\n',
    },
    lock: "cargo generate-lockfile",
    gate: "cargo test --lib",
    cache: ".cargo/registry",
  },
  Go: {
    files: {
      "go.mod": "module app\n\ngo 1.19\n\nrequire github.com/google/uuid v1.6.0\n",
      "app_test.go":
        'package app\n\nimport (\n\t"testing"\n\n\t"github.com/google/uuid"\n)\n\nfunc TestIt(t *testing.T) { _ = uuid.New(); t.TempDir() }\n',
    },
    lock: "GOFLAGS=-modcacherw go mod tidy",
    gate: "go test -vet=off ./...",
    cache: "go/pkg/mod",
  },
  Maven: {
    files: {
      "pom.xml": POM,
      ".gitignore": "target\n",
      "src/test/java/AppTest.java":
        'public class AppTest { @org.junit.Test public void writes() throws Exception { java.io.File.createTempFile("app", null).delete(); } }',
    },
    // Java takes its home from the system's accounts, and not from the variable.
    gate: 'mvn -B -q -Duser.home="$HOME" test',
    cache: ".m2/repository",
  },
  "a server and Chromium": {
    files: {
      "test.cjs": `const flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
  "--disable-component-update", "--disable-sync", "--no-sandbox", "--dump-dom"];
const server = require("node:http").createServer((_, reply) => reply.end("<p id=a></p><script>a.textContent = 6 * 7</script>"));
server.listen(0, "127.0.0.1", () => {
  const args = [...flags, "http://127.0.0.1:" + server.address().port];
  require("node:child_process").execFile(process.env.CHROMIUM ?? "chromium", args, (error, page, errors) => {
    console.log(page, errors);
    process.exit(page.includes(">42<") ? 0 : 1);
  });
});`,
    },
    gate: "node test.cjs",
  },
};

function withLockfile({ files, lock }) {
  const folder = scratch(files);
  if (lock) execSync(lock, { cwd: folder, env: { ...env, HOME: scratch() }, stdio: "pipe" });
  const made = readdirSync(folder).filter((name) => !(name in files) && /lock|\.sum$/.test(name));
  const locked = [...made, ...Object.keys(files)].map((name) => [name, readFileSync(join(folder, name), "utf8")]);
  return { ...Object.fromEntries(locked), "answer.txt": "0\n" };
}

describe.each(Object.entries(CASES))("%s", (_, tool) => {
  let files;
  test.concurrent.for(STAGES)("works under $mechanism, as $who", async (stage) => {
    files ??= withLockfile(tool);
    // A closed file must not trouble a tool that looks for it.
    const home = realisticHome({
      ".netrc": "machine example.com login a password b\n",
      ".ssh/config": "",
      ".cargo/credentials.toml": "",
    });
    const repo = staged(stage, files, { env, home });
    const gates = ["--gate", tool.gate, "--gate", "grep -q 42 answer.txt", ...(tool.args ?? [])];
    const result = await repo.check({ "answer.txt": "42\n" }, gates);
    expect(result, JSON.stringify(result.violations ?? result.error, null, 1)).toMatchObject({
      outcome: "proven",
      sandbox: stage.mechanism,
    });
    // Root keeps the cache of Yarn 1 in a folder of the system.
    if (tool.cache && !(tool.cache === ".cache/yarn" && stage.who === "root"))
      expect(repo.sh(`find '${tool.cache}' -type f -size +0 | head -1`, home)).not.toBe("");
  });
});
