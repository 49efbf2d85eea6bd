import { expect, test } from "vitest";
import { describeMetric } from "../../../src/core/contract/metric.ts";
import { nearestDeclared } from "../../../src/features/found-gates/declared.ts";
import { wayToRun } from "../../../src/features/loop/design/way-to-run.ts";
import { vagueGoalAdvice } from "../../../src/features/loop/vague.ts";
import { draft, PATHS, projectOf } from "./support.js";

function traitsOf(goal, flags) {
  const { type, risk, size, verifier, humanGate } = draft(goal, flags).inference;
  return [type, risk, size, verifier, humanGate].join(" ");
}

test.each([
  ["Mend src/ so that the tests pass", "src/ を直してテストを通す", {}, "deterministic mid pr haiku false"],
  [
    "Make cards of five processed:false notes in Inbox",
    "Inbox にある processed:false のメモ 5 件をカードにする",
    {},
    "deterministic low repo haiku false",
  ],
  [
    "Improve the hero section of the home screen",
    "トップ画面の hero セクションを良くする",
    { type: "non-deterministic" },
    "non-deterministic mid file codex true",
  ],
])("a whole example: %s", (english, japanese, flags, expected) => {
  expect([traitsOf(english, flags), traitsOf(japanese, flags)]).toEqual([expected, expected]);
});

test.each([
  [
    "deploy deployment production migrate migration migrating Deployed デプロイ 本番 マイグレーション 移行",
    "deterministic high pr codex true",
  ],
  ["schema schemas スキーマ", "deterministic high pr codex false"],
  ["UI design Figma screen hero heroes ＵＩ デザイン 画面", "non-deterministic mid pr codex true"],
  ["review reviewing レビュー", "hybrid mid pr codex false"],
  ["docs documentation README readme ドキュメント 文章", "non-deterministic low pr gemini false"],
  ["Inbox ingest PKM", "deterministic low repo haiku false"],
  ["test tests TESTING テスト ﾃｽﾄ", "deterministic mid pr haiku false"],
  ["compile compiling tsc build builds コンパイル ビルド", "deterministic mid pr none false"],
  ["fix fixes bug バグ 修正", "deterministic mid pr haiku false"],
])("each of %s decides, and is named as the reason", (keywords, expected) => {
  for (const word of keywords.split(" ")) {
    for (const goal of [`Finish the ${word} work`, `明日までに${word}を終える`]) {
      expect(traitsOf(goal), goal).toBe(expected);
      expect(draft(goal).inference.reasons.type).toEqual({ by: "words", words: [word.normalize("NFKC")] });
    }
  }
});

test.each([
  "Build the login page",
  "build a parser",
  "Build login form",
  "We are building an importer",
  "Add a prefix to each line",
  "Show the latest guide to the author",
  "Debug the preview of the contest",
  "プレビューとコンテストの一覧を作る",
])("%j holds no keyword", (goal) => {
  expect([traitsOf(goal), draft(goal).inference.reasons.type.by]).toEqual([
    "deterministic mid pr haiku false",
    "default",
  ]);
  expect(draft(goal).terms.gates).toEqual(["npm test"]);
});

test.each([
  "Fix the build",
  "Build fails on main",
  "Make it build",
  "Build the app without errors",
  "Get npm run build to pass",
  "Mend the build that broke",
])("%j is a compile task", (goal) =>
  expect(draft(goal).terms).toMatchObject({ verifier: "none", gates: ["npm run build"] }),
);

test.each([
  ["Test the schema migration", {}, "deterministic high pr codex true"],
  ["Fix the PoC", {}, "deterministic low pr haiku false"],
  ["社内ダッシュボードのバグ", {}, "deterministic low pr haiku false"],
  ["Deploy the prototype", {}, "deterministic high pr codex true"],
  ["Test payments in the prototype", {}, "deterministic high pr codex false"],
  ["認証のドキュメント", {}, "non-deterministic high pr codex false"],
  ["Make it compile", { type: "hybrid" }, "hybrid mid pr codex false"],
  ["Write the docs", { type: "hybrid" }, "hybrid low pr gemini false"],
  ["Deploy auth", { verifier: "none" }, "deterministic high pr none true"],
  ["Fix the whole codebase", {}, "deterministic mid repo haiku false"],
  ["Fix the parse function", {}, "deterministic mid file haiku false"],
  ["Fix the functions that parse", {}, "deterministic mid pr haiku false"],
  ["Fix src/total.js", {}, "deterministic mid file haiku false"],
  ["Fix a.js and b.js", {}, "deterministic mid pr haiku false"],
])("%j with %j is %s", (goal, flags, expected) => expect(traitsOf(goal, flags)).toBe(expected));

test.each([
  ["Fix src/ until test/total.test.js passes.", ["src/**"]],
  ["Make the tests in test/ pass", []],
  ["Fix `src/total.js`, and src/ui.", ["src/total.js", "src/ui/**"]],
  ["Fix Button.tsx", ["src/ui/Button.tsx"]],
  ["Fix src\\total.js", ["src/total.js"]],
  ["まずdocs/設計.mdとsrc/を直す", ["docs/設計.md", "src/**"]],
  ["Add src/new.js and lib/**/*.ts", ["src/new.js", "lib/**/*.ts"]],
  ["Fix src/total.js and unknown.js", []],
  ["Fix I/O and/or CI/CD on Node.js 20.1, see https://example.com/a/b.js", []],
  ["Fix ../other/ and /etc/hosts.txt and .git/config.json", []],
  ["Fix all files in src/", []],
])("the scope of %j is %j", (goal, scope) => expect(draft(goal).terms.scope).toEqual(scope));

test("a path is read from where the user stands", () => {
  expect(draft("Fix ui/", {}, projectOf(PATHS, { folder: "src" })).terms.scope).toEqual(["src/ui/**"]);
});

test.each([
  ["Turn 5 processed:false notes in Inbox into cards", "'processed: *false' Inbox | wc -l <= base - 5"],
  ["Five fewer notes with `processed: false` in the inbox", "'processed: *false' Inbox | wc -l <= base - 5"],
  ["Inboxのprocessed：falseを１２件処理", "'processed: *false' Inbox | wc -l <= base - 12"],
  ["Inbox の processed:false を二十五件処理", "'processed: *false' Inbox | wc -l <= base - 25"],
  ["下書きの status:draft を 3 件仕上げる", "'status: *draft' 下書き | wc -l <= base - 3"],
  ["Within 10 turns, finish 2 status:draft files in notes/", "'status: *draft' notes | wc -l <= base - 2"],
  ["Change 3 in notes from done:false to done:true", "'done: *false' notes | wc -l <= base - 3"],
  ["Mark 3 notes in Inbox as processed:true", "'processed: *true' Inbox | wc -l >= base + 3"],
  ["Inbox の 3 件を processed:true にする", "'processed: *true' Inbox | wc -l >= base + 3"],
  ["Reduce processed:false in Inbox to 2", "'processed: *false' Inbox | wc -l <= 2"],
  ["Inbox の processed:false を 2 件以下にする", "'processed: *false' Inbox | wc -l <= 2"],
  ["Inbox の processed:false を 2 件にする", "'processed: *false' Inbox | wc -l <= 2"],
  ["Bring processed:false in Inbox from 10 down to 2", "'processed: *false' Inbox | wc -l <= 2"],
  ["Inbox の processed:false を 10 件から 2 件に減らす", "'processed: *false' Inbox | wc -l <= 2"],
  ["Take processed:true in Inbox from 2 to 10", "'processed: *true' Inbox | wc -l >= 10"],
  ["Increase processed:true in Inbox by 3", "'processed: *true' Inbox | wc -l >= base + 3"],
  ["Inbox の processed:true を 9 件に増やす", "'processed: *true' Inbox | wc -l >= 9"],
  ["Process only 3 processed:false notes in Inbox", "'processed: *false' Inbox | wc -l <= base - 3"],
  ["Leave only 3 processed:false notes in Inbox", "'processed: *false' Inbox | wc -l <= 3"],
  ["Inbox の processed:false を 5 件処理して札を増やす", "'processed: *false' Inbox | wc -l <= base - 5"],
  ["Clear all processed:false in Inbox", "'processed: *false' Inbox | wc -l <= 0"],
])("%j is counted", (goal, rule) => {
  const { gates, metrics } = draft(goal).terms;
  const [, folder] = /' (\S+) \|/.exec(rule);
  expect([gates, metrics.map(describeMetric)]).toEqual([
    [],
    [`grep -rE ${rule}`, `git ls-files ${folder} | wc -l >= base`],
  ]);
});

test.each([
  "Fix 3 bugs in src/",
  "Bug: crash in src/ after 3 clicks",
  "Make npm run test:unit pass in src for 2 cases",
  "Fix src/total.js:12 by 10:30 in 3 places",
  "Process processed:false notes in Inbox",
])("%j is not counted", (goal) => expect(draft(goal).terms.metrics).toEqual([]));

const scripts = (table, more) => ({ "package.json": JSON.stringify({ scripts: table, ...more }) });
test.each([
  [scripts({ test: "jest" }), "npm test"],
  [{ ...scripts({ test: "jest" }), "pnpm-lock.yaml": "" }, "pnpm test"],
  [{ ...scripts({ test: "jest" }), "yarn.lock": "", Makefile: "test:" }, "yarn test"],
  [{ ...scripts({ test: "jest" }), "bun.lock": "" }, "bun run test"],
  [scripts({ test: "jest" }, { packageManager: "pnpm@9.0.0", dependencies: { a: "1" } }), "pnpm test"],
  [{ ...scripts({ test: 'echo "Error: no test specified" && exit 1' }), Makefile: "all:\ncheck: all\n" }, "make check"],
  [{ Makefile: ".PHONY: test\nall:\n", "Cargo.toml": "" }, "cargo test"],
  [{ "package.json": "{", "go.mod": "" }, "go test ./..."],
  [{ "pyproject.toml": "" }, "python3 -m pytest"],
  [scripts({ build: "tsc", typecheck: "tsc --noEmit" }), undefined, "npm run typecheck"],
  [{ Makefile: "build:\r\ntest:\r\n" }, "make test", "make build"],
  [{ "README.md": "Run npm test" }, undefined],
])("the gate of %j is %j", async (files, command, compile) => {
  const found = await nearestDeclared({ has: (path) => path in files, read: async (path) => files[path] }, "src");
  expect([found.test?.commands[0], found.compile?.commands[0]]).toEqual([command, compile]);
});

test("a package's own gate starts in its folder", async () => {
  const files = { "my app/package.json": '{"scripts": {"test": "jest"}}', "pnpm-lock.yaml": "", Makefile: "test:" };
  const found = await nearestDeclared(
    { has: (path) => path in files, read: async (path) => files[path] },
    "my app/src",
  );
  expect(found.test.commands).toEqual(["cd 'my app' && pnpm test"]);
});

test.each([
  ["Fix the tests", "loop", []],
  ["Make it compile", "ralph-loop", []],
  ["Redo the UI", "workflow", []],
  ["Ingest everything", "workflow", []],
  ["Ingest the mail every hour", "loop", []],
  ["Research the leak, fix it, then commit", "loop", ["subagent", "conversation", "skill"]],
  ["全体を調査して修正する", "workflow", ["subagent", "workflow"]],
])("%j is best run by %s", (goal, target, places) => {
  const way = wayToRun(draft(goal));
  expect([way.target, way.phases.map(({ place }) => place)]).toEqual([target, places]);
});

test.each([
  ["Make the app faster", "en", /half of today's time.*base \/ 2/s],
  ["Clean up the code", "en", /0 warnings/],
  ["Make it better", "en", /a new test that fails today passes in `npm test`.*Mode: new-tests/s],
  ["処理を速くする", "ja", /半分以下/],
  ["処理を速くする", "en", /measurable rewording: "所要時間/],
  ["Make the app faster", "ja", /言い換え.*faster, until/],
  ["いい感じにする", "ja", /新しいテスト/],
])("%j is offered a rewording that is not vague itself", (goal, lang, pattern) => {
  const { fix, rewording } = vagueGoalAdvice(draft(goal).terms, lang);
  expect(fix).toMatch(pattern);
  expect(vagueGoalAdvice(draft(rewording).terms, lang)).toBeUndefined();
});

test.each(["Fix the date parser", "Improve the parser until npm test passes", "テストが通るまで改善する"])(
  "%j is not vague",
  (goal) => expect(vagueGoalAdvice(draft(goal).terms, "en")).toBeUndefined(),
);

test.each([
  ["注文APIの仕様適合を確認する", "non-deterministic"],
  ["パーサーを仕様どおりに修正する", "non-deterministic"],
  ["RFC 9110 に準拠させる", "non-deterministic"],
  ["Check that the order API conforms to its contract", "non-deterministic"],
  ["Fix the parser to match the CommonMark spec", "non-deterministic"],
  ["仕様適合テストを通す", "deterministic"],
  ["Make the conformance suite green", "deterministic"],
  ["Follow the spec until the tests pass", "deterministic"],
  ["Fix the failing spec", "deterministic"],
])("agreement with a specification takes a judge, unless tests decide: %j", (goal, type) =>
  expect(draft(goal).inference).toMatchObject({ type, verifier: type === "deterministic" ? "haiku" : "codex" }),
);
