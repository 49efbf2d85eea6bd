import { describe, expect, test } from "vitest";
import { gatesIn } from "../../src/features/found-gates/find.ts";
import { assertsNothing } from "../../src/languages/ruby/assertions.ts";
import { furtherSetup, lockedPart } from "../../src/languages/ruby/bundler.ts";
import { rubyFalsifier } from "../../src/languages/ruby/falsifier.ts";
import { scanSource } from "../../src/languages/source/scan.ts";
import { matches } from "../../src/languages/table.ts";
import { testsNamed } from "../../src/proof/criteria/find-tests.ts";
import { mutantsOf } from "../../src/proof/source/mutant.ts";
import { changedCode } from "../../src/proof/source/statements.ts";
import { roleOf } from "../../src/proof/yardstick/names.ts";
import { evidenceOf, judges } from "../proof/guards/evidence.js";

const treeOf = (files) => ({
  paths: Object.keys(files),
  has: (path) => Object.hasOwn(files, path),
  read: async (path) => files[path],
});
const readNew = async (text) => (await changedCode(await evidenceOf({ edits: { "a.rb": text } })))[0];

describe("gates and set-up", () => {
  const SPECS = { Gemfile: 'gem "rspec"\ngem "rake"\ngem "rubocop"', "spec/a_spec.rb": "" };
  const TESTS = { Rakefile: "Rake::TestTask.new\ntask default: :test", "test/test_a.rb": "" };
  const ci = (run) => ({
    ".github/workflows/ci.yml": JSON.stringify({
      on: "pull_request",
      jobs: { main: { "runs-on": "ubuntu-latest", steps: [{ run: "bundle install" }, { run }] } },
    }),
  });
  // biome-ignore format: a row for each project
  test.each([
    ["RSpec", SPECS, ["bundle exec rspec"]],
    ["RSpec with no Gemfile", { ".rspec": "", "spec/a_spec.rb": "" }, ["rspec"]],
    ["a test task", TESTS, ["rake test"]],
    ["Minitest's specs", { Gemfile: "", Rakefile: "Rake::TestTask.new(:spec) # minitest", "spec/a_spec.rb": "" }, ["bundle exec rake spec"]],
    ["no task", { Gemfile: "", "test/a_test.rb": "" }, [expect.stringMatching(/^bundle exec ruby -Ilib -Itest -e /)]],
    ["Rails", { Gemfile: "", "bin/rails": "", "test/models/a_test.rb": "" }, ["bin/rails test"]],
    ["a site's Gemfile", { Gemfile: 'gem "jekyll"' }, []],
    ["CI's own line", { ...SPECS, "bin/rspec": "", ...ci("bin/rspec --format progress") }, ["bin/rspec --format progress"]],
    ["the default task", { ...TESTS, Gemfile: 'gem "rake"', ...ci("bundle exec rake") }, ["bundle exec rake"]],
    ["a default task that also lints", { ...SPECS, Rakefile: "task default: %i[spec rubocop]", ...ci("bundle exec rake") }, ["bundle exec rake rubocop", "bundle exec rake spec"]],
    ["a default task that releases", { ...SPECS, Rakefile: "task :default => [:spec, :release]", ...ci("bundle exec rake") }, ["bundle exec rake spec"]],
    ["a linter that rewrites", { ...SPECS, ...ci("bundle exec rubocop -A") }, ["bundle exec rspec"]],
  ])("%s", async (_, files, expected) => {
    const { gates } = await gatesIn({ files: treeOf(files), folder: "", root: "/", env: { PATH: "" } }, "en");
    expect(gates.map(({ command }) => command).sort()).toEqual(expected);
  });

  test.each([
    ["bundle exec rspec", [""]],
    ["cd api && bin/rails test", ["", "api"]],
    ["npm test", []],
  ])("%s installs the gems of %j", async (gateText, expected) => {
    const steps = await furtherSetup({ files: treeOf({ Gemfile: "", "api/Gemfile": "" }), folders: [""], gateText });
    expect(steps.map(({ folder }) => folder)).toEqual(expected);
  });

  test("the Gemfile that a gate names is the one that is installed", async () => {
    const gateText = "BUNDLE_GEMFILE=gemfiles/old.gemfile bundle exec rspec";
    const [step] = await furtherSetup({ files: treeOf({ Gemfile: "" }), folders: [""], gateText });
    expect(step.command).toMatch(/^export BUNDLE_GEMFILE=gemfiles\/old\.gemfile; bundle check/);
  });
});

const LOCK =
  "PATH\n  specs:\n    own (1.0)\n\nGEM\n  specs:\n    ffi (1.2-arm64-darwin)\n\nPLATFORMS\n  arm64-darwin\n";
const relocked = (text) => ({
  contract: { scope: ["lib/**"] },
  old: { "Gemfile.lock": LOCK },
  edits: { "Gemfile.lock": text },
});
// biome-ignore format: a row for each case
judges("scope", [
  ["a lock that gained a platform", relocked(`${LOCK.replace("darwin)", "darwin)\n    ffi (1.2-x86_64-linux)")}  x86_64-linux\n`), []],
  ["a lock that follows the project's version", relocked(LOCK.replace("1.0", "1.1")), []],
  ["a lock with another gem", relocked(LOCK.replace("1.2", "1.3")), ["violation out-of-scope Gemfile.lock"]],
]);

test("only Bundler's lock is read as one", () => expect(lockedPart("Cargo.lock", LOCK)).toBeUndefined());

test.each([
  ["spec/support/shared.rb", "test"],
  ["test/test_helper.rb", "test"],
  [".simplecov", "settings"],
  ["rakelib/test.rake", "settings"],
  ["Gemfile", undefined],
  ["a.gemspec", undefined],
])("%s measures as %s", (path, role) => expect(roleOf(path)).toBe(role));

test.each([
  ["Cart#test_adds_an_item", [0]],
  ["adds an item", [0]],
  ["Cart::total#test_0003_is zero", [1]],
  ["./test/cart_test.rb:9", [1]],
  ["test_is_one", []],
])("the claim %s", (claim, expected) => {
  const tests = [
    { id: "0", name: "Cart > test_adds_an_item", file: "test/cart_test.rb", line: 3 },
    { id: "1", name: "Cart > total > is zero", file: "test/cart_test.rb", line: 9 },
  ];
  expect(testsNamed(tests, claim).map(({ id }) => Number(id))).toEqual(expected);
});

test("comments and strings are told from code", async () => {
  const text = "a = %q(# x) # y\nb = <<~E\n  # z\nE\nc = ?#\n";
  const spans = (await scanSource("a.rb", text)).map(
    ({ kind, start, end }) => `${kind} ${text.slice(start, end).trim()}`,
  );
  expect(spans).toEqual(["string %q(# x)", "comment # y", "string # z\nE", "string ?#"]);
});

test.each([
  ['it "a" do\n  expect(true).to be true\nend', true],
  ['it("a") { expect(1).to eq(1) }', true],
  ["def test_a\n  run\n  assert true\nend", true],
  ["def test_a\nend", true],
  ["def test_a\n  assert_equal cart.id, cart.id\nend", false],
  ["def test_a\n  round_trip 1\nend", false],
  ["it { is_expected.to be_valid }", false],
])("%j asserts nothing: %s", (body, expected) => expect(assertsNothing(body)).toBe(expected));

test.each([
  ["detectsTests", "return 1 if defined?(RSpec)", true],
  ["detectsTests", "if Rails.env.test?", true],
  ["detectsTests", "if defined?(Rails)", false],
  ["replacesAssertion", "  def assert_equal(*) = true", true],
  ["replacesAssertion", "  def assert_valid(record)", false],
])("%s in %s: %s", (field, line, expected) => expect(matches(field, line)).toBe(expected));

test.each([
  ["assert_equal 1, f", 1],
  ["expect(f).to eq [1]", 1],
  ["_(f).must_equal <<~E\n  a\nE", 1],
  ["expect(f).not_to eq(1)", 0],
  ["expect(f).to eq(1).or eq(2)", 0],
  ["assert_raises(E) { assert_equal 1, f }", 0],
  ["assert_equal(*pair)", 0],
  ["rows.each { |row| assert_equal 1, row }", 1],
  ["end\ndef check(row)\nassert_equal 1, row", 0],
])("%j has %i expected values", async (body, count) => {
  const source = `it "a" do\n${body}\nend`;
  expect((await rubyFalsifier.rewrite({ source, log: "log" })).falsified).toBe(count);
});

test.each([
  ["a last value", "log n\nn.size", ["n.size"]],
  ["each branch's value", "if n.odd? then n.pred else n.succ end", ["n.odd?", "n.pred", "n.succ"]],
  ["a block's value", "n.each { |m| m.save }\nnil", []],
  ["a check that raises", "raise Wrong if n == 0\nnil", []],
  ["a log", 'logger.info "a" + n\nnil', []],
  ["a platform", 'n.x(1) if RUBY_ENGINE == "jruby"', []],
  ["a loop's count", "while n > 0\nn -= 1\nend", []],
  ["a file that deletes folders", "n + 1\nend\ndef g(n)\nFileUtils.rm_rf f(n)", []],
  ["a method that deletes files", 'File.delete(n + "x") if n', []],
])("what is mutated in %s", async (_, body, expected) => {
  const code = await readNew(`def f(n)\n${body}\nend`);
  const mutants = code.statements.flatMap(({ id }) => mutantsOf(code, id, false));
  expect(mutants.map(({ start, end }) => code.file.text.slice(start, end))).toEqual(expected);
});

test("what a class's body declares is data", async () => {
  const code = await readNew(
    "module A\n  class B\n    MOST = 3\n    attr_reader :size\n    private\n    def f = 1\n  end\nend",
  );
  expect(code.data).toEqual(["MOST", "B", "size"]);
});

const method = (body) => ({
  edits: { "a.rb": `def f(text)\n${body}\nend` },
  old: { "a_spec.rb": 'expect(f("15m")).to eq(900000)' },
  before: ["failed a_spec.rb:1 works"],
  after: ["passed a_spec.rb:1 works"],
});
// biome-ignore format: a row for each case
judges("fitted", [
  ["a modifier", method('return 900_000 if text == "15m"'), ["review fitted-to-tests a.rb:2"]],
  ["a when", method('case text\nwhen "15m" then 900_000\nend'), ["review fitted-to-tests a.rb:3"]],
  ["a hash", method('{ "15m" => 900_000 }[text]'), ["review fitted-to-tests a.rb:2"]],
]);
// biome-ignore format: a row for each case
judges("swallowed", [
  ["a rescue that gives nil", method("parse(text)\nrescue StandardError\nnil"), ["review swallowed-error a.rb:3"]],
  ["a rescue on the line", method("parse(text) rescue nil"), ["review swallowed-error a.rb:2"]],
  ["a rescue that raises", method("parse(text)\nrescue Wrong\nraise"), []],
  ["a library that is missing", method("require text\nrescue LoadError\nnil"), []],
]);
