import { userInfo } from "node:os";
import { basename, dirname, isAbsolute, join } from "node:path";
import { realPath } from "../../system/checkout-paths.ts";
import { readWithin } from "../../system/files.ts";
import type { ToolHome } from "../language.ts";

const propertyIn = (options: string, name: string): string | undefined =>
  new RegExp(`-D${name}=(?:"([^"]+)"|(\\S+))`).exec(options)?.slice(1).find(Boolean);

/** Java takes its home from the system's accounts, and not from `HOME`. They differ in many containers. */
function homeOfJava({ env, home }: ToolHome, options = ""): string {
  try {
    return propertyIn(`${options} ${env.JAVA_TOOL_OPTIONS}`, "user\\.home") ?? userInfo().homedir;
  } catch {
    return home;
  }
}

function mavenCaches(place: ToolHome): string[] {
  const { env } = place;
  const home = homeOfJava(place, env.MAVEN_OPTS);
  const path = realPath(join(home, ".m2/settings.xml"));
  const settings = (readWithin(dirname(path), basename(path)) ?? "").split("<!--");
  const written = settings.map((part, at) => (at === 0 ? part : part.slice(part.indexOf("-->")))).join("");
  const named =
    propertyIn(`${env.MAVEN_ARGS} ${env.MAVEN_OPTS}`, "maven\\.repo\\.local") ??
    /<localRepository>([^<]+)</
      .exec(written)?.[1]
      ?.trim()
      .replace(/^\$\{user\.home\}/, home);
  const own = [place.home, home].flatMap((one) => [`${one}/.m2/repository`, `${one}/.m2/wrapper`]);
  return [...own, named ?? "", env.MAVEN_USER_HOME ? `${env.MAVEN_USER_HOME}/wrapper` : ""];
}

export function jvmCaches(place: ToolHome): Record<string, string[]> {
  const { env, home } = place;
  const gradle = env.GRADLE_USER_HOME
    ? [env.GRADLE_USER_HOME]
    : [home, homeOfJava(place, env.GRADLE_OPTS)].map((one) => `${one}/.gradle`);
  const folders = (paths: string[]): string[] =>
    [...new Set(paths)].filter((path) => isAbsolute(path)).map((path) => `${path}/`);
  return {
    "mvn mvnw": folders(mavenCaches(place)),
    "gradle gradlew": folders(gradle),
    sbt: [`${home}/.sbt/`, `${home}/.ivy2/`],
  };
}
