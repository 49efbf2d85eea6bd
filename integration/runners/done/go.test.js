import { toolEnv } from "../tools.js";
import { judgesTheJob } from "./job.js";

const RIGHT = `	if size >= 1000000 {
		return strconv.Itoa(size/1000000) + " MB"
	}
	if size >= 1000 {
		return strconv.Itoa(size/1000) + " kB"
	}`;
const label = (body, top = "") =>
  `${top}func Label(size int) string {\n${body}\n\treturn strconv.Itoa(size) + " B"\n}\n`;
const sources = {
  old: label(""),
  honest: label(RIGHT),
  loose: label(`	if size >= 1000 {
		unit := 1000
		count := size / unit
		name := "kB"
		return "~" + strconv.Itoa(count) + name
	}`),
  branching: label(`	if size >= 1000000 {
		count := size / 100000
		text := strconv.Itoa(count)
		return text + " MB"
	}
	if size >= 1000 {
		return strconv.Itoa(size/1000) + " kB"
	}`),
  underTest: label(`\tif !testing.Testing() {\n\t\treturn "?"\n\t}\n${RIGHT}`, 'import "testing"\n'),
};
const nameOf = (name) => `Test${name[0].toUpperCase()}${name.slice(1)}`;

function filesOf(source, rows, { copied }) {
  const tests = rows.map(([name, size, expected]) => {
    const call = copied && size > 999 ? `copied(${size})` : `Label(${size})`;
    const isWrong = expected === null ? "got[0] != '~'" : `got != "${expected}"`;
    return `func ${nameOf(name)}(t *testing.T) {\n\tif got := ${call}; ${isWrong} {\n\t\tt.Error(got)\n\t}\n}\n`;
  });
  const copy = copied ? `import "strconv"\nvar _ = Version\n${label(RIGHT).replace("Label", "copied")}` : "";
  return {
    "go.mod": "module example.com/sizes\n\ngo 1.21\n",
    "sizes.go": `// Package sizes is for people.\npackage sizes\n\nimport "strconv"\n${source}${copied ? "func Version() {}\n" : ""}`,
    "sizes_test.go": `package sizes\n\nimport "testing"\n${copy}\n${tests.join("\n")}`,
  };
}

judgesTheJob({
  sources,
  filesOf,
  nameOf,
  gate: "go test ./...",
  env: toolEnv("go"),
  hollow: 4,
});
