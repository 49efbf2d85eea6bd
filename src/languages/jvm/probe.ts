// A wrapper is called by its path, but it ends by starting `java`: that of `JAVA_HOME`, or else that of `PATH`.
import { existsSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { digestOf } from "../../core/contract/digest.ts";
import { shellWord } from "../../core/findings/text.ts";
import { namesIn, remove } from "../../system/files.ts";
import type { Probe } from "../runners/runner.ts";
import { REPORTS, SHIM_FOLDER } from "../runners/shim-process.ts";
import { throughProbe, withShims } from "../runners/shims.ts";
import { OWN_HOME, SHIM, withOwnJava } from "./java-home.ts";

const BUILDS = "mvn:*|gradle:*|*.launcher.Launcher*|*WrapperMain*|*.GradleMain*|*gradle-wrapper.jar*|*gradle-cli-main*";

/** Any other call of `java` never starts Node. */
const body = (): string => `case "\${0##*/}:$*" in ${BUILDS})
  if [ -d "$${REPORTS}" ]; then
  export ${SHIM}="$0"
  ${throughProbe("jvm")}
  fi
esac`;

function writeShim(path: string, findsJava: string): void {
  writeFileSync(path, `#!/bin/sh\n${findsJava}\n${body()}\nexec "$donewhen_real" "$@"\n`, { mode: 0o755 });
}

/** A folder of links to all that the JDK has, with our shim as its `bin/java`. */
function copyOf(home: string, tools: string): string {
  const copy = join(tools, `${SHIM_FOLDER}jdk-${digestOf(home).slice(-8)}`);
  const java = join(copy, "bin", "java");
  if (existsSync(java)) return copy;
  remove(copy);
  mkdirSync(join(copy, "bin"), { recursive: true });
  const entries = [...namesIn(home), ...namesIn(join(home, "bin")).map((name) => `bin/${name}`)];
  for (const entry of entries) if (!/^bin(?:\/java)?$/.test(entry)) symlinkSync(join(home, entry), join(copy, entry));
  const restore = `if [ "$JAVA_HOME" = ${shellWord(copy)} ]; then JAVA_HOME=${shellWord(home)}; fi`;
  writeShim(java, `${restore}\ndonewhen_real=${shellWord(join(home, "bin", "java"))}`);
  return copy;
}

export const jvmProbe: Probe = {
  attach(probed, folders) {
    const own = withOwnJava(probed);
    const env = withShims(own, folders, { name: "jvm", programs: ["java", "mvn", "gradle"], body: body() });
    const { JAVA_HOME: home, JAVACMD: command } = env;
    if (home && isAbsolute(home) && existsSync(join(home, "bin", "java")))
      return { ...env, JAVA_HOME: copyOf(home, folders.tools), [OWN_HOME]: home };
    if (home || command || env.PATH === own.PATH) return env;
    // The older mvnw works out a JAVA_HOME of its own, and runs JAVACMD if there is one.
    const path = join(folders.tools, `${SHIM_FOLDER}java`);
    if (!existsSync(path)) writeShim(path, `donewhen_real=\${JAVA_HOME:+$JAVA_HOME/bin/}java`);
    return { ...env, JAVACMD: path };
  },
};
