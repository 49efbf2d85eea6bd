import { type Checks, startingWith } from "../checks.ts";

/** The checks of languages that we know little of, and those that serve any language. */
export const otherChecks: Checks = {
  marks: [],
  tools: {
    refused: startingWith("(?:typos|codespell|shfmt).* -w"),
    harmless: startingWith("javac"),
    test: startingWith("bats, prove, (?:dotnet|mix|swift|dart|flutter|zig build) test"),
    lint: startingWith("shellcheck, typos, codespell, yamllint, actionlint, hadolint, shfmt(?=.* -d)"),
  },
};
