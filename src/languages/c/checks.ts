import { commandsOf, valueAfter } from "../../core/contract/command.ts";
import { foldersUpFrom, joinPath } from "../../core/contract/paths.ts";
import { shellWord } from "../../core/findings/text.ts";
import { type Callee, type Checks, type Site, splitVariables, startingWith } from "../checks.ts";
import type { SetupStep } from "../language.ts";
import { BUILD_JOBS, commandsOfProject, configureLine, freeBuildFolder, isTracked } from "./cmake/configure.ts";
import { configuredFor } from "./cmake/presets.ts";
import { OTHER_MANIFESTS } from "./paths.ts";

const CHOOSES = /^(?:-[REL]|-LE|--(?:tests|exclude|label)-regex|--label-exclude|--timeout)$/;

const projectAt = ({ files, folder }: Site): string | undefined =>
  foldersUpFrom(folder).find(
    (one) => files.has(joinPath(one, "CMakeLists.txt")) && (one === folder || isTracked(files, one)),
  );

/** make and Ninja, where CMake is what writes their file. */
async function follow([program = "", ...args]: string[], site: Site): Promise<Callee[] | undefined> {
  if (!/^(?:make|ninja)$/.test(program) || projectAt(site) === undefined || args.includes("install")) return undefined;
  const folder = joinPath(site.folder, valueAfter(args, /^-C$/) ?? ".");
  if (site.files.has(joinPath(folder, "Makefile"))) return undefined;
  const script = args.some((word) => /^(?:test|check)$/.test(word)) ? "ctest" : "true";
  return [{ name: "", folder: site.folder, script, command: "" }];
}

/** ctest builds nothing, and CI builds in steps of their own, for its own machine. A gate has to do all of it. */
async function launch(line: string, site: Site): Promise<string | SetupStep> {
  const { files } = site;
  const folder = projectAt(site);
  const [variables, rest] = splitVariables(line);
  const [program = "", ...args] = (commandsOf(rest)[0]?.words ?? []).flatMap(
    (word) => /^(--[\w-]+)=(.*)$/.exec(word)?.slice(1) ?? word,
  );
  if (folder === undefined || !/^(?:ctest|cmake|make|ninja)$/.test(program)) return line;
  const name = valueAfter(args, /^--preset$/) ?? "";
  const found = program === "ctest" ? await configuredFor(files, folder, "test", name) : undefined;
  const build = found?.build ?? freeBuildFolder(files, folder);
  const chosen = args.flatMap((word, at) => (CHOOSES.test(word) ? [word, args[at + 1] ?? ""] : []));
  const test = ["ctest", ...(found ? ["--preset", name] : ["--test-dir", build]), "--output-on-failure", ...chosen];
  const steps = [
    found ? `cmake --preset ${shellWord(found.preset)}` : await configureLine(files, folder, build),
    `cmake --build ${shellWord(build)} ${BUILD_JOBS}`,
    variables + test.map(shellWord).join(" "),
  ];
  return { command: steps.join(" && "), folder };
}

export const cChecks: Checks = {
  marks: ["CMakeLists.txt"],
  tools: {
    // A dashboard run sends its results, and a script may do anything.
    refused:
      startingWith(String.raw`ctest(?: .*)? (?:-[DMS]\S*|--(?:dashboard|script\S*|build-and-test)|-T (?![Tt]est\b)\S+)
      cmake.* (?:--install|--target install|-P), clang-format.* -i, clang-tidy.* --?fix\S*`),
    harmless:
      startingWith(String.raw`cmake(?!.* (?:--target|-t) test(?: |$)), (?:ccache )?(?:gcc|[cg]\+\+|cc|clang(?:\+\+)?)(?:-\d+)?
      c[89]9, ar, ld, ranlib, strip, objcopy, pkg-config, nproc, bison, flex, yacc, lex`),
    test: /^ctest(?= |$)|^cmake(?= --build .* test(?: |$))/,
    lint: startingWith("clang-format(?=.* --dry-run)(?=.* --?Werror), cppcheck(?=.* --error-exitcode), cpplint"),
  },
  variant: /\bCMAKE_TOOLCHAIN_FILE=/,
  selects: /(?<!\S)(?:-[RL]|--(?:tests|label)-regex)[ =]\S+/g,
  follow,
  launch,
  async usual({ files, folder }) {
    if (OTHER_MANIFESTS.some((name) => files.has(joinPath(folder, name)))) return [];
    const commands = await commandsOfProject(files, folder);
    const isProject = /\bproject\s*\(/i.test((await files.read(joinPath(folder, "CMakeLists.txt"))) ?? "");
    const hasTests = commands.some(
      ({ name, words }) => name === "enable_testing" || (name === "include" && words[0] === "CTest"),
    );
    return isProject && hasTests ? ["ctest"] : [];
  },
};
