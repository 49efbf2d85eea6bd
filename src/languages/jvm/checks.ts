import { accessSync, constants } from "node:fs";
import { join, posix } from "node:path";
import { foldersUpFrom, joinPath } from "../../core/contract/paths.ts";
import { type Checks, type Site, splitVariables, startingWith } from "../checks.ts";

interface Tool {
  /** Matches the program, wrapper or not. */
  program: string;
  /** The options whose value is a word of its own. */
  withValue: string;
  /** Goals or tasks: those that run tests, those that lint, and those that may stand beside either. */
  tests: string;
  lints: string;
  harmless: string;
  /** Options with which it runs no tests. */
  skips: string;
}

const MAVEN: Tool = {
  program: "mvnw?",
  withValue: "-(?:f|pl|P|D|s|t|T|rf)|--(?:file|projects|activate-profiles|define|settings|toolchains|threads)",
  tests: "test|package|integration-test|verify",
  lints: String.raw`(?:\S+[:.])?(?:spotless|checkstyle|pmd|spotbugs|fmt|ktlint|detekt)(?:-maven-plugin)?:check|spring-javaformat:validate`,
  harmless:
    "clean|validate|compile|test-compile|jacoco:(?:prepare-agent|report|check)|dependency:(?:go-offline|resolve)",
  skips: String.raw`-D ?(?:skipTests|maven\.test\.skip)(?:=true)?|-P ?\S*(?:release|native|publish)\S*`,
};

const GRADLE: Tool = {
  program: "gradlew?",
  withValue: "-[xpIPD]|--(?:exclude-task|project-dir|init-script|tests|console|warning-mode|max-workers)",
  tests: String.raw`(?:[\w:-]*:)?(?:test|check|build|allTests|(?!connected|compile|assemble|publish)[a-z]\w*Test)`,
  lints: String.raw`(?:[\w:-]*:)?(?:spotlessCheck|ktlintCheck|ktfmtCheck|lintKotlin|detekt|apiCheck|checkstyleMain|pmdMain|spotbugsMain)`,
  harmless: String.raw`(?:[\w:-]*:)?(?:clean|assemble|classes|testClasses|jar|jacocoTest(?:Report|CoverageVerification)|koverVerify)`,
  skips: "(?:-x|--exclude-task) :?(?:test|check)|-m|--dry-run|-t|--continuous|--scan|--write-locks",
};

/** A call that asks for one of `wanted`, and for nothing that we do not know. Each word is read in one way only. */
function callOf({ program, withValue, tests, lints, harmless, skips }: Tool, wanted: string): string {
  const option = String.raw`(?:${withValue}) \S+|(?!(?:${withValue}) )-\S+`;
  const word = `(?:${option}|(?!-)(?=(?:${tests}|${lints}|${harmless})(?: |$))\\S+)`;
  return `${program}(?!.* (?:${skips})(?: |$))(?=(?: ${word})+$)(?=.*(?<! (?:${withValue})) (?:${wanted})(?: |$))`;
}

const calls = (kind: "tests" | "lints"): RegExp =>
  new RegExp(`^(?:${[MAVEN, GRADLE].map((tool) => callOf(tool, tool[kind])).join("|")})`);

const CALL = /^(?:(?:ba)?sh )?(?:\.\/)?(mvn|gradle)w?(?= |$)/;
/** What CI asks for beside the tests, to show or to send their results. */
const REPORTING =
  / (?:--scan|javadoc(?::\w+)?|site|sonar(?:qube|:sonar)?|coveralls(?::report|Jacoco)?|org\.sonarsource\S+|publishToMavenLocal|kover\w+Report|dokka\w*)(?= |$)/g;

/** `install` would leave the commit's build where the user's other projects find it. */
function plain(line: string): string {
  const [variables, rest] = splitVariables(line);
  const tool = CALL.exec(rest)?.[1];
  if (!tool) return line;
  const own = rest.replace(/^(?:ba)?sh (?:\.\/)?/, "./").replace(REPORTING, "");
  return variables + (tool === "mvn" ? own.replace(/ install(?= |$)/, " verify") : own);
}

/** Gradle's is of no use without its jar, which some projects ignore. */
function wrapperOf(tool: string, { files, folder }: Site): string | undefined {
  const needs = tool === "mvn" ? ".mvn/wrapper/maven-wrapper.properties" : "gradle/wrapper/gradle-wrapper.jar";
  const home = foldersUpFrom(folder).find((one) => [`${tool}w`, needs].every((name) => files.has(joinPath(one, name))));
  return home === undefined ? undefined : joinPath(home, `${tool}w`);
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** The project's wrapper has the version that the project is built with. */
async function launch(line: string, site: Site): Promise<string> {
  const [variables, rest] = splitVariables(line);
  const [call, tool] = CALL.exec(rest) ?? [];
  if (!call || !tool) return line;
  const wrapper = wrapperOf(tool, site);
  if (wrapper === undefined) return variables + tool + rest.slice(call.length);
  const path = posix.relative(`/${site.folder}`, `/${wrapper}`).replace(/^(?!\.)/, "./");
  const shell = /^#!.*bash/.test((await site.files.read(wrapper)) ?? "") ? "bash " : "sh ";
  return variables + (isExecutable(join(site.root, wrapper)) ? "" : shell) + path + rest.slice(call.length);
}

const gradleAction = (input: (name: string) => string): string =>
  input("arguments") ? `gradle ${input("arguments").replace(/\s+/g, " ")}` : "";

export const jvmChecks: Checks = {
  marks: ["pom.xml", "build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts"],
  tools: {
    refused: new RegExp(`^(?!${calls("tests").source}|${calls("lints").source})(?:mvn|gradle)w?(?: |$)`),
    harmless: startingWith("java --?version"),
    test: calls("tests"),
    lint: calls("lints"),
  },
  selects: /(?<!\S)(?:-D ?(?:it\.test|test|groups)=\S+|(?:-pl|--projects|--tests)[ =]\S+|:[\w-]+:[\w:-]+)/g,
  actions: { "gradle/gradle-build-action": gradleAction, "gradle/actions/setup-gradle": gradleAction },
  plain,
  launch,
  programOf: ([program = ""]) => program.replace(/w$/, ""),
  provides: async (program, site) => wrapperOf(program, site) !== undefined,
  async usual({ files, folder }) {
    if (files.has(joinPath(folder, "pom.xml"))) return ["mvn test"];
    // Kotlin Multiplatform has no task of the usual name.
    const build = (await files.read(joinPath(folder, "build.gradle.kts"))) ?? "";
    return [/multiplatform/i.test(build) && /^\s*jvm\b/m.test(build) ? "gradle jvmTest" : "gradle test"];
  },
};
