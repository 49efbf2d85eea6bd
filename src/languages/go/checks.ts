import { findProgram } from "../../system/programs.ts";
import { type Checks, type Site, startingWith } from "../checks.ts";

const FORMATTER = /\b(gofmt|gofumpt|goimports)((?: -\w+)*)((?: [\w./-]+)*)/;

function plain(line: string, { env }: Site): string {
  const [, formatter, flags = "", paths = ""] = FORMATTER.exec(line) ?? [];
  // They list the files that differ, and exit with 0 all the same.
  if (formatter && /-s?[ld]/.test(flags) && !/-\w*w|^echo /.test(flags) && !/^(?:echo|go install) /.test(line))
    return `test -z "$(${formatter}${flags.includes("-s") ? " -s" : ""} -l${paths || " ."})"`;
  const direct = line
    .replace(/\bgotestsum\b(?:.*? -- (.*)|.*)/, (_, args = "./...") => `go test ${args}`)
    .replace(/\b(?:richgo test|gotest)\b/, "go test");
  // The race detector needs a C compiler: https://go.dev/doc/articles/race_detector#Requirements.
  return ["gcc", "clang"].some((name) => findProgram(name, env))
    ? direct
    : direct.replace(/(?<=\bgo test.*) -race\b/, "");
}

export const goChecks: Checks = {
  marks: ["go.mod"],
  tools: {
    refused: startingWith(String.raw`go (?:fmt|fix|generate|install|get|env -w), go mod tidy(?!.* -diff)
      go test.* -(?:bench|fuzz|c|exec|update\S*)(?:=\S*)?, (?:gofmt|gofumpt|goimports).* -w, golangci-lint fmt(?!.* --diff)`),
    harmless: startingWith("go (?:list|env|version|clean|tool cover|mod (?:download|verify)), tparse, go-junit-report"),
    test: startingWith("go test, ginkgo"),
    lint: startingWith(`go vet, go mod tidy, golangci-lint (?:run|fmt), staticcheck, revive, errcheck, ineffassign, golint
      gofmt, gofumpt, goimports, go tool (?:staticcheck|golangci-lint|revive)`),
    build: startingWith("go build"),
  },
  variant: /\bGO(?:OS|ARCH)=/,
  selects: /-run[ =]\S+/g,
  actions: {
    "golangci/golangci-lint-action": (input) => `golangci-lint run ${input("args")}`,
    "dominikh/staticcheck-action": () => "staticcheck ./...",
  },
  plain,
  usual: async () => ["go test ./...", "go vet ./..."],
};
