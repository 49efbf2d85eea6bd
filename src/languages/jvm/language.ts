import { nameOf } from "../../core/contract/paths.ts";
import type { Language } from "../language.ts";
import * as syntax from "../source/syntaxes.ts";
import { byTokens } from "../source/tokens.ts";
import { gradleChoice, gradleOverlay } from "./gradle-files.ts";
import { pomChoice, pomOverlay } from "./pom.ts";

const GRADLE_FILE = /\.gradle(?:\.kts)?$/;

export const jvm: Language = {
  name: "jvm",
  code: /\.(?:java|kt|scala)$/,
  scanners: {
    java: byTokens(syntax.C),
    "kt kts scala": byTokens(syntax.KOTLIN),
    "groovy gradle jenkinsfile": byTokens(syntax.DART),
  },
  testFiles: /(?:^|\/)\w+(?:Test|Tests|IT)\.(?:java|kt|scala)$/,
  settings: /^junit-platform\.properties$/,
  settingsPaths: /(?:^|\/)\.mvn\//,
  overlayFor(path) {
    if (nameOf(path) === "pom.xml") return pomOverlay;
    return GRADLE_FILE.test(path) ? gradleOverlay : undefined;
  },
  testChoice(path, text) {
    if (nameOf(path) === "pom.xml") return pomChoice(text);
    return GRADLE_FILE.test(path) ? gradleChoice(text) : undefined;
  },
  suppressingCode: /@SuppressWarnings\b|@Suppress\(/,
  stub: /(?<![.\w])TODO\(\s*\)/,
  // A task that Gradle answers from its cache runs no test, and its daemon has another run's environment.
  gateVariables: (env) => ({
    ...env,
    GRADLE_OPTS: `${env.GRADLE_OPTS ?? ""} -Dorg.gradle.caching=false -Dorg.gradle.daemon=false`.trim(),
  }),
  toolCaches: ({ env, home }) => ({
    "mvn mvnw": [`${home}/.m2/repository/`, `${home}/.m2/wrapper/`],
    "gradle gradlew": [`${env.GRADLE_USER_HOME || `${home}/.gradle`}/`],
    sbt: [`${home}/.sbt/`, `${home}/.ivy2/`],
  }),
};
