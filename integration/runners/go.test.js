import { describe, expect, test } from "vitest";
import { checkout, statuses } from "../../test/proof/checkout.js";
import { writeFiles } from "../../test/support/scratch.js";
import { toolEnv } from "./tools.js";

const project = (files) => checkout({ "go.mod": "module example.com/m\n\ngo 1.20\n", ...files }, toolEnv("go"));
const source = (name, body, imports = []) =>
  `package ${name}\n\nimport (${["testing", ...imports].map((path) => `"${path}"`).join(";")})\n\n${body}\n`;

const mixed = project({
  "a/a_test.go": source(
    "a",
    `// func TestTable(t *testing.T) {}
func TestTable(t *testing.T) {
	t.Log("before")
	fmt.Println("printed")
	t.Run("空 白", func(t *testing.T) { t.Error("got 1\\nwant 2") })
	t.Run("fine", func(t *testing.T) { t.Log("quiet") })
}
func TestSkip(t *testing.T) { t.Skip("later") }`,
    ["fmt"],
  ),
  "b/b_test.go": source("b", "func TestB(t *testing.T) { missing() }"),
  "c/c_test.go": source("c_test", 'func TestC(t *testing.T) { fmt.Print("no line end") }', ["fmt"]),
  "d/d.go": "package d\n",
});
const MIXED = {
  "a/a_test.go > TestTable": "failed",
  "a/a_test.go > TestTable > 空_白": "failed",
  "a/a_test.go > TestTable > fine": "passed",
  "a/a_test.go > TestSkip": "skipped",
  "c/c_test.go > TestC": "passed",
};

describe("go test", () => {
  test.each([
    "go test ./...",
    "go test -v ./...",
    "go test ./... -json",
    "GOFLAGS=-v go test ./...",
    "go -C a test -count 2 ../...",
  ])("%s", async (gate) => {
    const { reports, exitCode } = await mixed.run(gate);
    expect([exitCode, statuses(...reports)]).toEqual([1, MIXED]);
    expect(reports[0].loadErrors).toEqual([{ path: "b", message: expect.stringContaining("undefined: missing") }]);
    expect(reports[0].tests[2]).toMatchObject({ line: 6, message: expect.stringContaining("want 2") });
  });

  test.each(["go test ./...", "go test -v ./...", "cd c && go test", "go test -list . ./c", "go env GOPROXY test"])(
    "the output is as without the probe: %s",
    async (gate) => {
      const timeless = ({ stdout, exitCode }) => [exitCode, stdout.replace(/\d\.\d+s|\(cached\)/g, "")];
      expect(timeless(await mixed.run(gate))).toEqual(timeless(await mixed.runUnprobed(gate)));
    },
  );

  test("no result comes from the cache", async () => {
    await mixed.run("go test ./c");
    const { reports, stdout } = await mixed.run("go test ./c");
    expect([stdout, statuses(...reports)]).toEqual([
      expect.stringMatching(/^ok {2}\texample.com\/m\/c\t[\d.]+s\n$/),
      { "c/c_test.go > TestC": "passed" },
    ]);
  });

  test("an early exit passes nothing, and a go test that a test starts reports nothing", async () => {
    const unrun = "func TestUnrun(t *testing.T) {}";
    const nested = 'func TestOuter(t *testing.T) { if exec.Command("go", "test", "../a").Run() != nil { t.Fail() } }';
    const { reports } = await project({
      "a/a_test.go": source("a", `func init() { os.Exit(0) }\n${unrun}`, ["os"]),
      "b/b_test.go": source("b", `func TestMain(m *testing.M) { os.Exit(0) }\n${unrun}`, ["os"]),
      "c/c_test.go": source("c", `func TestExit(t *testing.T) { syscall.Exit(0) }\n${unrun}`, ["syscall"]),
      "d/d_test.go": source("d", nested, ["os/exec"]),
    }).run("go test ./...");
    expect(reports.map((report) => statuses(report))).toEqual([
      { "c/c_test.go > TestExit": "failed", "d/d_test.go > TestOuter": "passed" },
    ]);
  });

  test("a narrowed run keeps the tags and goes on after a failure", async () => {
    const { run, runOnly, root } = project({ "a/a_test.go": source("a", "func TestA(t *testing.T) {}") });
    const [report] = (await run("go test -tags extra -failfast ./a")).reports;
    const body = "func TestBad(t *testing.T) { t.Fail() }\nfunc TestGood(t *testing.T) {}";
    writeFiles(root, { "new_test.go": `//go:build extra\n\n${source("m", body)}` });
    const { reports } = await runOnly(report, ["new_test.go", "README.md"]);
    expect(statuses(...reports)).toEqual({ "new_test.go > TestBad": "failed", "new_test.go > TestGood": "passed" });
  });
});
