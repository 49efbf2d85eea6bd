import { nameOf } from "../../core/contract/paths.ts";
import type { Language } from "../language.ts";
import * as syntax from "../source/syntaxes.ts";
import { byTokens } from "../source/tokens.ts";
import { byGrammar } from "../source/tree-sitter.ts";
import { assertsNothing, TAUTOLOGIES } from "./assertions.ts";
import { jvmCaches } from "./caches.ts";
import { jvmChecks } from "./checks.ts";
import { gradleChoice, gradleOverlay, pluginOverlay, propertiesOverlay } from "./gradle/build-files.ts";
import { pomChoice, pomOverlay } from "./maven/pom.ts";
import { jvmProbe } from "./probe.ts";
import { gradle, maven } from "./runners.ts";
import { javaSyntax } from "./syntax.ts";
import { classesIn } from "./tests/declarations.ts";
import { KOTLIN } from "./tokens.ts";

const GRADLE_FILE = /\.gradle(?:\.kts)?$/;
const OWN_PLUGIN = /(?:^|\/)(?:buildSrc|build-logic)\/.*\.(?:java|kt|groovy)$/;
const JAVA = { comments: ["line_comment", "block_comment"], strings: ["string_literal", "character_literal"] };

function withoutDependencies(name: string, text: string): string | undefined {
  if (name === "libs.versions.toml") return "";
  if (name === "pom.xml")
    return text.replace(
      /<dependency>(?:(?!<\/?dependency>)[\s\S])*<\/dependency>|<([\w.-]+[.-]version)>[^<]*<\/\1>|\s/g,
      "",
    );
  return GRADLE_FILE.test(name) ? text.replace(/^.{0,80}["'][\w.-]+:[\w.-]+:[^"'\n]+["']\)?\r?$|\s/gm, "") : undefined;
}

export const jvm: Language = {
  name: "jvm",
  titles: { Java: "ATest.java", Kotlin: "ATest.kt" },
  code: /\.(?:java|kt|scala|groovy)$/,
  syntax: javaSyntax,
  scanners: {
    java: byGrammar("java", JAVA, syntax.C),
    "kt kts scala": byTokens(KOTLIN),
    "groovy gradle jenkinsfile": byTokens(syntax.DART),
  },
  testFiles: /^(?!(?:.*\/)?src\/(?:main|\w+Main)\/)(?:.*\/)?\w+(?:Test|Tests|IT)\.(?:java|kt|scala|groovy)$/,
  testFolders: /(?:^|\/)src\/(?:it|[a-z][\w-]*(?:Test|-test)s?|test[A-Z]\w*)\/(?:java|kotlin|groovy|scala|resources)\//,
  settings:
    /^(?:junit-platform\.properties|testng[\w.-]*\.xml|(?:mvn|gradle)w|checkstyle[\w-]*\.xml|detekt[\w-]*\.(?:yml|xml))$/,
  // A runner loads the extensions that any folder of classes offers.
  settingsPaths: /(?:^|\/)(?:\.mvn\/|gradle\/wrapper\/|META-INF\/services\/(?:org\.junit|org\.testng|kotlin\.test)\.)/,
  overlayFor(path, isSource) {
    if (nameOf(path) === "pom.xml") return pomOverlay;
    if (nameOf(path) === "gradle.properties") return propertiesOverlay;
    if (GRADLE_FILE.test(path)) return gradleOverlay;
    return isSource && OWN_PLUGIN.test(path) ? pluginOverlay : undefined;
  },
  testChoice(path, text) {
    if (nameOf(path) === "pom.xml") return pomChoice(text);
    return GRADLE_FILE.test(path) ? gradleChoice(text) : undefined;
  },

  suppressingComment: /NOPMD|NOSONAR|CHECKSTYLE[:. ]*(?:OFF|SUPPRESS)|spotless:off|ktlint-disable/,
  suppressingCode: /@Suppress(?:FB)?Warnings\b|@(?:file:)?Suppress\(/,
  stub: /(?<![.\w])TODO\(\s*(?:"+\s*)?\)/,
  detectsTests: [
    /\b(?:forName|startsWith|contains)\("(?:org\.junit|org\.testng|junit\.)/,
    /\bget(?:Property|Boolean)\("(?:surefire\.|org\.gradle\.test\.worker)/,
  ],
  // A class of the project comes before a library's of the same name, and in Kotlin a function before `kotlin.test.*`.
  replacesAssertion:
    /\b(?:class|object) Assert(?:ions)?\b|^fun (?:<\w+> )?assert(?:Equals|True|False|Same|Null|NotNull)\(/,
  importsAssertions:
    /^package (?:org\.junit|org\.testng|org\.assertj|kotlin\.test)\b|^fun (?:<\w+> )?assert\w+\(.*\)(?:: Unit)? (?:\{\s*\}|= Unit)/m,
  tautology: TAUTOLOGIES,
  assertsNothing,
  testRanges: (text) =>
    classesIn("Test.kt", text).flatMap(({ methods }) =>
      methods.map(({ line, lastLine }) => ({ first: line, last: lastLine })),
    ),

  testRunners: /^(?:\.\/)?(?:mvn|gradle)w? (?:.* )?(?:test|verify|check)(?: |$)/,
  cannotRun: [
    /Could not create the Java Virtual Machine|JAVA_HOME (?:environment variable is not defined correctly|is not set and no|is set to an invalid)/,
    /there is no POM in this directory|Unknown lifecycle phase|does not contain a Gradle build|^Task '.{0,80}' not found in /m,
    /Could not find or load main class org\.(?:gradle|apache\.maven)\.wrapper|^\s+at org\.gradle\.wrapper\.(?:Download|Install)\./m,
  ],

  manifests: ["pom.xml", "build.gradle", "build.gradle.kts", "libs.versions.toml"],
  withoutDependencies,
  neverWork: [".gradle/", ".kotlin/"],
  // For a build that the probe does not see. A task that Gradle answers from its cache runs no test.
  gateVariables: (env) => ({
    ...env,
    GRADLE_OPTS: `${env.GRADLE_OPTS ?? ""} -Dorg.gradle.caching=false -Dorg.gradle.daemon=false`.trim(),
  }),
  toolCaches: jvmCaches,

  testCommand: [
    { command: "./mvnw test", files: ["mvnw"] },
    { command: "mvn test", files: ["pom.xml"] },
    { command: "./gradlew test", files: ["gradlew"] },
    { command: "gradle test", files: ["build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts"] },
  ],
  checks: jvmChecks,
  probe: jvmProbe,
  runners: [maven, gradle],
};
