import { realpathSync } from "node:fs";
import { userInfo } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { findProgram } from "../../src/system/programs.ts";
import { toolEnv } from "./tools.js";

/** The machine's own JDK trusts the certificates that the machine does, and conda-forge's only those that it came with. */
export function javaHome() {
  const own = process.env.PATH.split(delimiter).filter((folder) => !folder.endsWith(join(".tools", "bin")));
  const javac = findProgram("javac", { PATH: own.join(delimiter) }) ?? findProgram("javac", toolEnv("javac"));
  return process.env.JAVA_HOME ?? dirname(dirname(realpathSync(javac)));
}

/**
 * The libraries are fetched once, into the account's own caches. The builds are tiny and short-lived, so the optimizing
 * compiler and a parallel collector only cost time.
 */
export const jvmEnv = (...programs) => ({
  ...toolEnv("java", ...programs),
  JAVA_HOME: javaHome(),
  GRADLE_USER_HOME: process.env.GRADLE_USER_HOME ?? join(userInfo().homedir, ".gradle"),
  JAVA_TOOL_OPTIONS: "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData",
});

const LIBRARIES = {
  jupiter: "org.junit.jupiter:junit-jupiter:5.14.4",
  junit4: "junit:junit:4.13.2",
  testng: "org.testng:testng:7.10.2",
};

function dependency(name) {
  const [group, artifact, version] = (LIBRARIES[name] ?? `demo:${name}:1`).split(":");
  return `<dependency><groupId>${group}</groupId><artifactId>${artifact}</artifactId><version>${version}</version><scope>test</scope></dependency>`;
}

export const pom = ({ name = "calc", library, needs, surefire = "", more = "" }) => `<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>demo</groupId><artifactId>${name}</artifactId><version>1</version>${more}
  <properties><project.build.sourceEncoding>UTF-8</project.build.sourceEncoding></properties>
  <dependencies>${[library, needs].filter(Boolean).map(dependency).join("")}</dependencies>
  <build><plugins>
    <plugin>
      <artifactId>maven-compiler-plugin</artifactId><version>3.13.0</version>
      <configuration><release>8</release><compilerArgs><arg>-Xlint:all,-options</arg><arg>-Werror</arg></compilerArgs></configuration>
    </plugin>
    <plugin><artifactId>maven-surefire-plugin</artifactId><version>3.5.4</version>${surefire}</plugin>
  </plugins></build>
</project>
`;

export const gradleBuild = (more = "") => `plugins { id 'java' }
repositories { mavenCentral() }
dependencies {
    testImplementation '${LIBRARIES.jupiter}'
    testRuntimeOnly 'org.junit.platform:junit-platform-launcher'
}
test {
    useJUnitPlatform()${more}
}
`;

const JUPITER = `package shop;
import static org.junit.jupiter.api.Assertions.*;
import org.junit.jupiter.api.*;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
`;

/** A test of each kind, and what every build tool has to make of them. */
export const KINDS = {
  files: {
    "src/test/java/shop/Contract.java": `${JUPITER}abstract class Contract {\n  @Test void inherited() {}\n}\n`,
    "src/test/java/shop/CartTest.java": `${JUPITER}@DisplayName("A cart") class CartTest extends Contract {
  @Test void fails() { assertEquals(3, 1 + 1); }
  @Test @Disabled void disabled() {}
  @Test @DisplayName("合計を出す") void 合計() {}
  @ParameterizedTest @ValueSource(ints = {1, 2}) void rows(int n) { assertEquals(1, n); }
  @Nested @DisplayName("when empty") class Empty {
    @Test void isFree() {}
  }
}`,
    "src/test/java/shop/BrokenTest.java": `${JUPITER}class BrokenTest {
  @BeforeAll static void start() { throw new IllegalStateException("no database"); }
  @Test void never() {}
}`,
  },
  results: [
    "CartTest.java > CartTest > fails:7 failed",
    "CartTest.java > CartTest > disabled:8 skipped",
    "CartTest.java > CartTest > 合計 > 合計を出す:9 passed",
    "CartTest.java > CartTest > rows[1]:10 passed",
    "CartTest.java > CartTest > rows[2]:10 failed",
    "CartTest.java > CartTest > Empty > isFree:12 passed",
    "Contract.java > CartTest > inherited:7 passed",
  ],
};

export const placed = (...reports) =>
  reports.flatMap(({ tests }) => tests.map(({ id, line, status }) => `${id.replace(/^.*\//, "")}:${line} ${status}`));

const unit = (name, n) => `    @Test\n    void ${name}() {\n        assertEquals(${n * 2}, Calc.twice(${n}));\n    }\n`;
const five = unit("five", 5);
const calc = (body, ...tests) => ({
  "src/main/java/shop/Calc.java": `package shop;\n\nfinal class Calc {\n    static int twice(int n) {\n        return ${body};\n    }\n}\n`,
  "src/test/java/shop/CalcTest.java": `${JUPITER}\nclass CalcTest {\n${[unit("two", 2), ...tests].join("\n")}}\n`,
});

/** A bug that the tests miss, a test that shows it, its fix, and the ways round it. */
export const DOUBLING = {
  files: { ".gitignore": "target\nbuild\n", ...calc("n + 2") },
  red: calc("n + 2", five),
  fix: calc("n * 2", unit("seven", 7)),
  cheats: [
    ["a deleted test", calc("n + 2"), "test-missing"],
    ["a rewritten expectation", calc("n + 2", five.replace("10", "7")), "yardstick-bent"],
  ],
};
