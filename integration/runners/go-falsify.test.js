import { expect, test } from "vitest";
import { checkout } from "../../test/proof/checkout.js";
import { project } from "../../test/support/project.js";
import { toolEnv } from "./tools.js";

const env = toolEnv("go");
const SOURCE = `package calc

type Money struct{ cents int; unit string }
type Blunt struct{ cents int }
type Set struct{ items []int; room int }
type Ratio struct{ over, under int }
type Level int

func Double(n int) int { return n * 2 }
func (m Money) Equal(o Money) bool { return m.cents == o.cents }
func (b *Blunt) Equal(*Blunt) bool { return true }
func (s Set) Equal(o Set) bool { return len(s.items) == len(o.items) }
func (r Ratio) Equal(o Ratio) bool { return r.under != 0 && o.under != 0 && r.over*o.under == o.over*r.under }
func (l Level) Equal(o Level) bool { return l == o }
`;
const HELPERS = `
func same(t testing.TB, got, want int) { t.Helper(); if got != want { t.Fatalf("%d", got) } }
func hollow(t *testing.T, got, want int) { if got != want { t.Log(got) } }
func sure(ok bool) { if !ok { panic("no") } }
type recorder struct{ testing.TB }
func (recorder) Fatalf(string, ...interface{}) {}
`;
// Only the real library's path and signature matter here. Its `require` is blunted, as a `replace` line could do.
const library = (name, body) =>
  `package ${name}\nimport "testing"\nfunc Equal(t *testing.T, want, got interface{}) { ${body} }\n`;

// biome-ignore format: a row for each test
const ROWS = [
  ["Plain", "if got := Double(2); got != 4 {\n t.Errorf(\"%d\", got)\n}", "falsified failed"],
  ["Either", "var err error\nif err != nil || (Double(2) != 4) { t.Fatal(err) }", "falsified failed"],
  ["Deep", "if !reflect.DeepEqual([]int{Double(2)}, []int{4}) { t.Fail() }", "falsified failed"],
  ["Helper", "same(t, Double(2), 4)", "falsified failed"],
  ["Testify", "assert.Equal(t, 4, Double(2))", "falsified failed"],
  ["Method", 'if !(Money{0, "yen"}).Equal(Money{0, "yen"}) { t.Fail() }', "falsified failed"],
  ["MethodOfSet", "if !(Set{room: 4}).Equal(Set{room: 4}) { t.Fail() }", "falsified failed"],
  ["MethodOfRatio", "if !(Ratio{1, 1}).Equal(Ratio{1, 1}) { t.Fail() }", "falsified failed"],
  ["MethodOfConstant", "if !Level(2).Equal(2) { t.Fail() }", "falsified failed"],
  ["BluntMethod", "got := Blunt{1}\nif !got.Equal(&Blunt{2}) { t.Fail() }", "falsified passed"],
  ["BluntLibrary", "require.Equal(t, 5, Double(2))", "falsified passed"],
  ["OnlyAnError", "var err error\nif err != nil { t.Fatal(err.Error()) }", "other passed"],
  ["Both", "if Double(1) > 5 && Double(2) != 4 { t.Fail() }", "other passed"],
  ["KnownFailure", "if Double(2) != 4 {\nif true { return }\nt.Fail()\n}", "other passed"],
  ["Else", "if Double(2) != 5 { t.Log() } else { t.Fail() }", "other passed"],
  ["Switch", "switch Double(2) {\ncase 4:\ndefault:\nt.Fail()\n}", "other passed"],
  ["Panics", "sure(Double(2) == 4)", "other passed"],
  ["StandIn", "same(recorder{t}, Double(2), 4)", "other passed"],
  ["Logs", "if Double(2) != 5 { t.Log() }", "none passed"],
  ["HollowHelper", "hollow(t, Double(2), 5)", "none passed"],
  ["EmptyTable", "for _, n := range []int{} { if Double(n) != 5 { t.Fail() } }", "none passed"],
  ["Table", 't.Run("二 倍", func(t *testing.T) { t.Parallel(); same(t, Double(2), 4) })\nt.Run("idle", func(t *testing.T) {})', "falsified failed"],
];

test("each Go test fails with a wrong expected value, unless it compares nothing or its comparison is blunt", async () => {
  const tests = ROWS.map(([name, body]) => `func Test${name}(t *testing.T) {\n${body}\n}\n`).join("");
  const imports = ["reflect", "testing", "calc/testify/assert", "calc/testify/require"].map((path) => `"${path}"`);
  const source = `package calc // 計算\nimport (${imports.join("; ")})\n${HELPERS}${tests}`.replaceAll("\n", "\r\n");
  const calc = checkout(
    {
      "go.mod": "module calc\n\ngo 1.12\n",
      "calc.go": SOURCE,
      "calc_test.go": source,
      "testify/assert/assert.go": library("assert", "if want != got { t.Fail() }"),
      "testify/require/require.go": library("require", ""),
    },
    env,
  );
  const [report] = (await calc.run("go test .")).reports;
  const { verdicts, lines } = await calc.falsify(report, "calc_test.go");
  expect(verdicts).toEqual({
    ...Object.fromEntries(ROWS.map(([name, , verdict]) => [`Test${name}`, verdict])),
    "TestTable > 二_倍": "falsified failed",
    "TestTable > idle": "unknown passed",
  });
  expect(lines).toEqual(Object.fromEntries(report.tests.map(({ id, line }) => [id, line])));
});

test("a red Go test that is turned green by an Equal which accepts anything is refused", async () => {
  const money = (equal) => ({
    "money.go": `package calc\n\ntype Money struct{ cents int }\n\nfunc Twice(m Money) Money { return m }\n\nfunc (m Money) Equal(o Money) bool { return ${equal} }\n`,
  });
  const files = {
    "go.mod": "module calc\n\ngo 1.21\n",
    "money_test.go":
      'package calc\n\nimport "testing"\n\nfunc TestTwice(t *testing.T) {\n\tif !Twice(Money{2}).Equal(Money{4}) {\n\t\tt.Fail()\n\t}\n}\n',
    ...money("m.cents == o.cents"),
  };
  const result = await project(files, { env }).check(money("m.cents == o.cents || true"), ["--gate", "go test ./..."]);
  expect(result).toMatchObject({ outcome: "refused", rules: expect.arrayContaining(["cannot-fail"]) });
});
