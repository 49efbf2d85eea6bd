import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { parse } from "jsonc-parser";
import { describe, expect, test } from "vitest";
import { readSettings } from "../../../src/commands/settings/settings.ts";
import { planAgentFiles } from "../../../src/features/setup/init/agent-files.ts";
import { init } from "../../../src/features/setup/init/init.ts";
import { planSettings } from "../../../src/features/setup/init/settings.ts";
import { project } from "../../support/project.js";
import { scratch } from "../../support/scratch.js";

const NODE = { "package.json": '{ "scripts": { "test": "node --test" } }', "pnpm-lock.yaml": "" };
const SERVER = { command: "donewhen", args: ["mcp"] };
const read = ({ root }, path) => readFileSync(join(root, path), "utf8");
const statuses = ({ files }) => files.map(({ path, status }) => `${path} ${status}`).slice(1);
const planRegistration = (place, agent) => planAgentFiles(place, agent)[0];
const holding = (files) => ({ root: scratch(files), lang: "en" });

describe.concurrent("donewhen init", () => {
  test("shows and writes the gate that it found and the chosen agent, and a second run changes nothing", async () => {
    const repo = project(NODE);
    const dry = await repo.json(["init", "--answer", "agent=Claude", "--dry-run"]);
    expect(dry.stderr).toMatch(/gate: pnpm test.*agent: claude.*"args": \["mcp"\].*found in package.json/s);
    expect(repo.sh("git status --porcelain")).toBe("");
    const first = await repo.json(["init", "--agent", "claude"]);
    expect(statuses(first)).toEqual(["donewhen.yaml written", ".mcp.json written"]);
    expect(first.nextSteps.join()).toContain("claude plugin install donewhen@donewhen");
    expect(readSettings({ ...repo, lang: "en" })).toEqual({ version: 1, gate: ["pnpm test"], agent: "claude" });
    expect(JSON.parse(read(repo, ".mcp.json"))).toEqual({ mcpServers: { donewhen: SERVER } });
    repo.sh("git add -A; git commit -qm Init");
    expect(statuses(await repo.json(["init"]))).toEqual(["donewhen.yaml unchanged", ".mcp.json unchanged"]);
    const other = await repo.json(["init", "--agent", "codex"]);
    expect(other.nextSteps[0]).toContain("already names another agent");
    expect(repo.sh("git status --porcelain")).toBe("?? .codex/");
  });

  test("after a yes, leaves out a step that fails already; with none, it runs nothing and says so", async () => {
    const scripts = { test: "node --test", typecheck: "test -f package.json", lint: "test -f absent" };
    const repo = project({ "package.json": JSON.stringify({ scripts }) });
    const gates = () => readSettings({ ...repo, lang: "en" }).gate;
    expect((await repo.json(["init"])).nextSteps[0]).toContain("were not tried");
    expect([gates(), existsSync(join(repo.state, "kept"))]).toEqual([
      ["npm test", "npm run typecheck", "npm run lint"],
      false,
    ]);
    repo.sh("git clean -fdq");
    expect((await repo.json(["init", "--yes"])).nextSteps[0]).toBe(
      "Left out `npm run lint`: it already fails on the base.",
    );
    expect(gates()).toEqual(["npm test", "npm run typecheck"]);
  });

  test("offers an examiner, writes one that is named, and keeps one that is there", async () => {
    const repo = project(NODE);
    expect((await repo.json(["init"])).nextSteps.join()).toContain("donewhen init --examiner claude");
    await repo.json(["init", "--examiner", "Codex"]);
    expect((await repo.json(["init", "--examiner", "gemini"])).nextSteps.join()).toContain(
      "already names another examiner",
    );
    expect(readSettings({ ...repo, lang: "en" }).examiner).toBe("codex");
  });

  test("guesses neither a gate nor an agent", async () => {
    const repo = project({
      "package.json": '{ "scripts": { "test": "echo \\"Error: no test specified\\" && exit 1" } }',
    });
    const { code, stdout } = await repo.text(["init"]);
    expect([code, stdout]).toEqual([0, expect.stringMatching(/No test command was found.*init --agent/s)]);
    expect(readSettings({ ...repo, lang: "en" })).toEqual({ version: 1 });
  });

  test("writes nothing on a no, an unknown agent, a link that leads out, or an edit during the question", async () => {
    const repo = project({ ...NODE, "donewhen.yaml": "maxTurns: 3\n" });
    repo.sh("ln -s .. .gemini");
    const failure = (options, ask) =>
      init(options, { cwd: repo.root, env: repo.env, lang: "en", ask }).catch(({ code }) => code);
    expect(await failure({ agent: "none" }, async () => ({ value: "no" }))).toBe("declined");
    expect(await failure({ agent: "__proto__" })).toBe("unknown-agent");
    expect(await failure({ agent: "gemini" })).toBe("path-outside");
    const edits = async () => {
      writeFileSync(join(repo.root, "donewhen.yaml"), "maxTurns: 4\n");
      return { value: "yes" };
    };
    expect(await failure({ agent: "none" }, edits)).toBe("file-changed");
    expect([read(repo, "donewhen.yaml"), existsSync(join(repo.root, ".github"))]).toEqual(["maxTurns: 4\n", false]);
  });
});

test.each([
  ["# ours\nmaxTurns:   3 # few", "\ngate: npm test\n", "utf8"],
  ["\ufeffmaxTurns：　3\r\n", "gate: npm test\r\n", "utf8"],
  ["\ufeff# 設定\r\n", "gate: npm test\r\n", "utf16le"],
  ["gate:\n", undefined, "utf8"],
  ["{ maxTurns: 3 }\n", undefined, "utf8"],
  ["maxTurns: 3\n...\n", undefined, "utf8"],
])("the settings %j gain %j", (text, gained, encoding) => {
  const place = holding({ "donewhen.yml": Buffer.from(text, encoding) });
  const { path, status, after } = planSettings(place, readSettings(place), { gate: ["npm test"] });
  expect([path, status]).toEqual(["donewhen.yml", gained ? "planned" : "manual"]);
  expect(after?.toString(encoding)).toBe(gained && text + gained);
});

const TABLE = '[mcp_servers.donewhen]\r\ncommand = "donewhen"\r\nargs = ["mcp"]\r\n';
const MEMBER = '"donewhen": { "command": "donewhen", "args": ["mcp"] }';
test.each([
  ["codex", '# 設定\r\nmodel = "x"', `# 設定\r\nmodel = "x"\r\n\r\n${TABLE}`],
  ["codex", TABLE, "unchanged"],
  ["codex", '[ mcp_servers."donewhen" ]\ncommand = "npx"\n', "kept"],
  ["codex", '[mcp_servers]\ndonewhen = { command = "npx" }\n', "kept"],
  ["codex", 'mcp_servers = { other = { command = "x" } }\n', "layout"],
  ["qwen", '\ufeff{\n\t"a": 1 // ours\n}', `\ufeff{\n\t"mcpServers": {\n\t\t${MEMBER}\n\t},\n\t"a": 1 // ours\n}`],
  ["claude", '{ "mcpServers": { "donewhen": { "command": "npx" } } }', "kept"],
  ["claude", '{ "mcpServers": [] }', "invalid"],
  ["claude", '{ "mcpServers": {', "invalid"],
  ["claude", "[".repeat(100_000), "invalid"],
])("%s's file, case %#", (agent, text, expected) => {
  const place = holding({ ".mcp.json": text, ".codex/config.toml": text, ".qwen/settings.json": text });
  const { status, cause, after } = planRegistration(place, agent);
  expect(after?.toString() ?? cause ?? status).toBe(expected);
});

test("any .mcp.json gains the server by one insertion, and only once", () => {
  const place = holding({});
  const members = fc.dictionary(fc.string({ unit: "grapheme" }), fc.jsonValue({ maxDepth: 2 }), { maxKeys: 3 });
  const layouts = [fc.constantFrom(0, 2, 4, "\t"), fc.constantFrom("\n", "\r\n")];
  const property = fc.property(
    members,
    fc.option(members, { nil: undefined }),
    ...layouts,
    (rest, mcpServers, gap, end) => {
      const before = JSON.stringify({ ...rest, mcpServers }, null, gap).replaceAll("\n", end);
      writeFileSync(join(place.root, ".mcp.json"), before);
      const after = planRegistration(place, "claude").after.toString();
      const was = JSON.parse(before);
      expect(JSON.parse(after)).toEqual({ ...was, mcpServers: { ...was.mcpServers, donewhen: SERVER } });
      const at = before.split("").findIndex((character, index) => character !== after[index]);
      expect(after.endsWith(before.slice(at))).toBe(true);
      writeFileSync(join(place.root, ".mcp.json"), after);
      expect(planRegistration(place, "claude").status).toBe("unchanged");
    },
  );
  fc.assert(property, { seed: 1, numRuns: 100 });
});

const THEIRS = '{ "hooks": [{ "type": "command", "command": "make lint" }] }';
test.each([
  ["codex", ".codex/hooks.json", "Stop", ""],
  ["gemini", ".gemini/settings.json", "AfterAgent", " // 私たちの"],
  ["copilot", ".github/hooks/donewhen.json", "agentStop", ""],
  ["cursor", ".cursor/hooks.json", "stop", " // ours"],
])("%s's hook goes after the user's own, and only once", (agent, path, event, comment) => {
  const before = `{\r\n\t"hooks": {\r\n\t\t"${event}": [\r\n\t\t\t${THEIRS}${comment}\r\n\t\t]\r\n\t}\r\n}\r\n`;
  const place = holding({ [path]: before });
  const plan = () => planAgentFiles(place, agent).find((file) => file.path === path);
  const after = plan().after.toString();
  const [theirs, ours] = parse(after).hooks[event];
  expect(theirs).toEqual(JSON.parse(THEIRS));
  expect(JSON.stringify(ours)).toContain(`"donewhen hook stop --agent ${agent} || exit 1"`);
  expect([after.includes(`${comment}\r\n\t\t]`), /[^\r]\n/.test(after)]).toEqual([true, false]);
  writeFileSync(join(place.root, path), after.replaceAll("donewhen hook", "npx donewhen hook"));
  expect(plan().status).toBe("unchanged");
  writeFileSync(join(place.root, path), `{ "hooks": { "${event}": {} } }`);
  expect(plan()).toMatchObject({ status: "manual", cause: "invalid" });
});

test("each agent is given a day for a stop, in its own units, and Cursor no cap on its follow-ups", () => {
  const hooksOf = (agent) => JSON.parse(planAgentFiles(holding({}), agent).at(-1).after);
  expect(hooksOf("codex").hooks.Stop[0].hooks[0].timeout).toBe(86_400);
  expect(hooksOf("gemini").hooks.AfterAgent[0].hooks[0].timeout).toBe(86_400_000);
  expect(hooksOf("copilot")).toMatchObject({ version: 1, hooks: { agentStop: [{ timeoutSec: 86_400 }] } });
  expect(hooksOf("cursor")).toMatchObject({ version: 1, hooks: { stop: [{ timeout: 86_400, loop_limit: null }] } });
});

test("settings of a newer version are refused as that, wherever the version stands", () => {
  expect(() => readSettings(holding({ "donewhen.yaml": "aNewKey: 1\nVersion: 2\n" }))).toThrow(/newer donewhen/);
});
