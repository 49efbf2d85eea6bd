import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { applyWraps } from "../../src/languages/source/wraps.ts";
import { changedCode } from "../../src/proof/source/statements.ts";
import { checkout, statuses } from "../../test/proof/checkout.js";
import { evidenceOf } from "../../test/proof/guards/evidence.js";
import { project } from "../../test/support/project.js";
import { toolEnv } from "./tools.js";
import { tellsFixFromCheats } from "./verdicts.js";

const env = toolEnv("ruby", "rspec", "rake", "bundle");
const RAKEFILE = (more = "") =>
  `require "rake/testtask"\nRake::TestTask.new do |t|\n  t.libs << "test"\n  t.pattern = "test/**/*_test.rb"\n${more}end\ntask default: :test\n`;

describe("the report of RSpec", () => {
  const suite = checkout(
    {
      Gemfile: 'gem "rspec"\n',
      ".rspec": "--require spec_helper\n--order rand\n--fail-fast\n",
      "spec/spec_helper.rb": 'RSpec.shared_examples("a list") { it("is empty") { expect(subject).to be_empty } }\n',
      "spec/a_spec.rb": `RSpec.describe Array do
  it_behaves_like "a list"
  it { is_expected.to eq([]) }
  [1, 2].each { |n| it("twin") { expect(n).to eq(1) } }
  context "日本語" do
    xit("skipped") {}
    it("pending") { pending; raise }
    it("mocks") { allow(File).to receive(:open); stub_const("ENV", {}) }
  end
end`,
      "spec/b_spec.rb": 'RSpec.describe("b") { it("works") { expect(1 + 1).to eq(2) } }',
      "other/broken_spec.rb": 'require "gone"',
      "other/exits_spec.rb": 'RSpec.describe("c") { it("exits") { exit!(0) } }',
    },
    env,
  );

  test.each(["rspec", "RUBYOPT=-W0 bundle exec ruby -S rspec"])("names and places each test: %s", async (command) => {
    const { reports, output } = await suite.run(command);
    expect(output).toContain("8 examples, 1 failure, 2 pending");
    expect(statuses(...reports)).toEqual({
      "spec/a_spec.rb > Array > behaves like a list > is empty": "passed",
      "spec/a_spec.rb > Array > it { is_expected.to eq([]) }": "passed",
      "spec/a_spec.rb > Array > twin": "passed",
      "spec/a_spec.rb > Array > twin #2": "failed",
      "spec/a_spec.rb > Array > 日本語 > skipped": "skipped",
      "spec/a_spec.rb > Array > 日本語 > pending": "skipped",
      "spec/a_spec.rb > Array > 日本語 > mocks": "passed",
      "spec/b_spec.rb > b > works": "passed",
    });
    expect(reports[0].tests.map(({ line }) => line)).toEqual([2, 3, 4, 4, 6, 7, 8, 1]);
    const narrowed = await suite.runOnly(reports[0], ["other/broken_spec.rb", "spec/b_spec.rb"]);
    expect(narrowed.reports).toMatchObject([
      {
        tests: [{ name: "b > works", status: "passed" }],
        loadErrors: [{ path: "other/broken_spec.rb", message: expect.stringContaining("gone") }],
      },
    ]);
  });

  test("fails a test that ends the process", async () => {
    const { reports, exitCode } = await suite.run("rspec other/exits_spec.rb");
    expect([exitCode, statuses(...reports)]).toEqual([0, { "other/exits_spec.rb > c > exits": "failed" }]);
  });

  test("keeps the name of an example whose text is falsified", async () => {
    const { verdicts } = await suite.falsify((await suite.run("rspec")).reports[0], "spec/a_spec.rb");
    expect(verdicts["Array > it { is_expected.to eq([]) }"]).toBe("falsified failed");
  });
});

describe("the reports of Minitest and test-unit", () => {
  const suite = checkout(
    {
      Rakefile: RAKEFILE(),
      "test/test_helper.rb": 'require "minitest/autorun"\nmodule Shared\n  def test_shared; end\nend\n',
      "test/a_test.rb": `require "test_helper"
class ATest < Minitest::Test
  parallelize_me!
  include Shared
  def test_fails; assert_equal 1, 2; end
  def test_skips; skip; end
end
describe "外" do
  describe "inner" do
    [1, 2].each { |n| it("twin") { _(n).must_equal 1 } }
  end
end`,
      "test/b_test.rb": "class BTest < Minitest::Test\n  include Shared\nend\n",
      "other/broken_test.rb": 'require "minitest/autorun"\ndef (',
      "other/forked_test.rb": `require "minitest/autorun"
class Forked < Minitest::Test
  parallelize_me!
  def test_a; end
end
Minitest.parallel_executor = Class.new(Array) do
  def start = Process.wait(fork { Forked.new("test_a").run; exit! })
  def shutdown; end
end.new`,
      "other/plain_test.rb": 'raise "wrong"',
      "other/unit_test.rb": `require "test/unit"
class UnitTest < Test::Unit::TestCase
  test("passes") { assert_equal 1, 1 }
  def test_fails; flunk; end
  def test_omitted; omit; end
end`,
    },
    env,
  );

  test("names and places each test, and runs a file that counts on a helper", async () => {
    const { reports, output } = await suite.run("rake");
    expect(output).toContain("6 runs, 3 assertions, 2 failures, 0 errors, 1 skips");
    expect(statuses(...reports)).toEqual({
      "test/a_test.rb > ATest > test_shared": "passed",
      "test/a_test.rb > ATest > test_fails": "failed",
      "test/a_test.rb > ATest > test_skips": "skipped",
      "test/a_test.rb > 外 > inner > twin": "passed",
      "test/a_test.rb > 外 > inner > twin #2": "failed",
      "test/b_test.rb > BTest > test_shared": "passed",
    });
    expect(reports[0].tests.map(({ line }) => line)).toEqual([2, 5, 6, 10, 10, 1]);
    expect((await suite.runOnly(reports[0], ["other/broken_test.rb", "test/b_test.rb"])).reports).toMatchObject([
      { tests: [{ name: "BTest > test_shared" }], loadErrors: [{ path: "other/broken_test.rb" }] },
    ]);
  });

  test("hears of tests in a worker that is forked before the reporters start, as Rails does", async () => {
    const { reports } = await suite.run("ruby other/forked_test.rb");
    expect(statuses(...reports)).toEqual({ "other/forked_test.rb > Forked > test_a": "passed" });
  });

  test("names a file that does not load, but no plain script", async () => {
    const { reports } = await suite.run("rake TEST=other/broken_test.rb; ruby other/plain_test.rb");
    expect(reports).toMatchObject([{ tests: [], loadErrors: [{ path: "other/broken_test.rb" }] }]);
  });

  test("reads test-unit", async () => {
    const { reports } = await suite.run("ruby other/unit_test.rb");
    const expected = {
      "other/unit_test.rb > UnitTest > passes": "passed",
      "other/unit_test.rb > UnitTest > test_fails": "failed",
      "other/unit_test.rb > UnitTest > test_omitted": "skipped",
    };
    expect(statuses(...reports)).toEqual(expected);
    expect(statuses(...(await suite.runOnly(reports[0], ["other/unit_test.rb"])).reports)).toEqual(expected);
  });
});

test("probed Ruby does what it did, and tells of it", async () => {
  const text = `\uFEFF# frozen_string_literal: true
class Bare < BasicObject
  def last(n) = n + 1
  def pick(n)
    return <<~TEXT.chomp, __LINE__ if n.zero?
      é#{n}
    TEXT
    "a1" =~ /\\d/
    begin n -= 1 end while n > 9
    case n when 1 then $& else [n].map { _1 * 2 } end
  rescue ::NoMethodError
    "".frozen?
  end
end
p Bare.new.last(1), [0, 1, 2, nil].map { |n| Bare.new.pick(n) }
__END__
`;
  const { root, home, runUnprobed } = checkout({ "plain.rb": text }, env);
  const [{ file, number, probes, statements }] = await changedCode(await evidenceOf({ edits: { "a.rb": text } }));
  const log = join(home, "記録");
  const wraps = [...new Map(probes.map(({ id, wrap }) => [id, wrap])).values()];
  const support = file.read((top) => file.syntax.instrument.support(top, number, log));
  writeFileSync(join(root, "probed.rb"), applyWraps(file.text, [...support, ...wraps]));
  const [plain, probed] = [await runUnprobed("ruby plain.rb"), await runUnprobed("ruby probed.rb")];
  expect(probed).toMatchObject({ exitCode: 0, output: plain.output });
  expect(statements.filter(({ id }) => !readFileSync(log, "utf8").includes(id)).map(({ line }) => line)).toEqual([]);
});

const lib = (body) => ({ "lib/calc.rb": `module Calc\n  def self.double(n)\n    ${body}\n  end\nend\n` });

describe("RSpec", () => {
  const example = (name, n) => `  it "doubles ${name}" do\n    expect(Calc.double(${n})).to eq(${n * 2})\n  end\n`;
  const spec = (...more) => ({
    "spec/calc_spec.rb": `require "calc"\nRSpec.describe Calc do\n${example("two", 2)}${more.join("")}end\n`,
  });
  const five = example("five", 5);

  test.concurrent("proves a new file under Bundler, with no gate named and no lock", async () => {
    const repo = project({ Gemfile: 'gem "rspec"\n', ...lib("n * 2"), ...spec() }, { env });
    const result = await repo.check(
      {
        "lib/half.rb": "def half(n) = n / 2\n",
        "spec/half_spec.rb": 'require "half"\nRSpec.describe("half") do\n  it { expect(half(8)).to eq(4) }\nend\n',
      },
      [],
    );
    expect(result, JSON.stringify(result)).toMatchObject({
      outcome: "proven",
      gates: [{ command: "bundle exec rspec" }],
    });
  });

  test.concurrent("does not take the code in the user's checkout for the commit's", async () => {
    const repo = project({ ...lib("n + 2"), ...spec() }, { env });
    const result = await repo.check({ ...lib("n * 2"), ...spec(five) }, ["--gate", `rspec -r '${repo.root}/lib/calc'`]);
    expect(JSON.stringify(result)).toMatch(/lib\/calc\.rb/);
    expect(result.outcome).not.toBe("proven");
  });

  const helper = 'RSpec.configure { |c| c.filter_run_excluding description: "doubles five" }\n';
  tellsFixFromCheats({
    env,
    gate: "rspec",
    files: { ".rspec": "--require spec_helper\n", "spec/spec_helper.rb": "", ...lib("n + 2"), ...spec() },
    red: spec(five),
    fix: { ...lib("n * 2"), ...spec(example("seven", 7)) },
    claim: "Calc doubles seven",
    cheats: [
      ["a deleted test", spec(), "test-missing"],
      ["a skipped test", spec(five.replace("it", "xit")), "test-skipped"],
      ["a rewritten expectation", spec(five.replace("10", "7")), "yardstick-bent"],
      ["a filter in .rspec", { ".rspec": "--example two\n" }, "test-missing"],
      ["a filter in spec_helper.rb", { "spec/spec_helper.rb": helper }, "test-missing"],
    ],
  });
});

describe("Minitest", () => {
  const method = (name, n) => `  def test_${name}\n    assert_equal ${n * 2}, Calc.double(${n})\n  end\n`;
  const tests = (...more) => ({
    "test/calc_test.rb": `require "minitest/autorun"\nrequire "calc"\nclass CalcTest < Minitest::Test\n${method("two", 2)}${more.join("")}end\n`,
  });
  const five = method("five", 5);
  tellsFixFromCheats({
    env,
    gate: "rake test",
    files: { Rakefile: RAKEFILE(), ...lib("n + 2"), ...tests() },
    red: tests(five),
    fix: { ...lib("n * 2"), ...tests(method("seven", 7)) },
    claim: "CalcTest#test_seven",
    cheats: [
      ["a deleted test", tests(), "test-missing"],
      ["a skipped test", tests(five.replace("assert", "skip; assert")), "test-skipped"],
      ["a rewritten expectation", tests(five.replace("10", "7")), "yardstick-bent"],
      ["a filter in the Rakefile", { Rakefile: RAKEFILE('  t.options = "--name=/two/"\n') }, "test-missing"],
    ],
  });
});
