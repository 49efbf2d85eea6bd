import { type Checks, startingWith } from "../checks.ts";

/** The checks of languages that we know little of, and those that serve any language. */
export const otherChecks: Checks = {
  marks: [],
  tools: {
    refused: startingWith(String.raw`rubocop.* (?:-a|-A|--auto-?correct\S*), (?:typos|codespell|shfmt).* -w`),
    harmless: startingWith(String.raw`cc, gcc, [cg]\+\+, clang(?:\+\+)?, ar, javac, cmake(?!.* --install)`),
    test: startingWith(`rspec, bats, prove, ctest, phpunit, (?:dotnet|mix|swift|dart|flutter|zig build) test`),
    lint: startingWith("shellcheck, rubocop, typos, codespell, yamllint, actionlint, hadolint, shfmt(?=.* -d)"),
  },
};
