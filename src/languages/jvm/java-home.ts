import type { Environment } from "../../system/redact.ts";
import { SHIM_FOLDER } from "../runners/shim-process.ts";

/** The shim that a call came through, by which it can be made again. */
export const SHIM = "DONEWHEN_JVM_SHIM";
/** The user's `JAVA_HOME`, while a copy with our shim stands in its place. */
export const OWN_HOME = "DONEWHEN_JAVA_HOME";

/** The environment with the user's own Java, where it names ours. */
export function withOwnJava({ [OWN_HOME]: home, ...env }: Environment): Environment {
  const isOurs = (path: string | undefined): boolean => path?.includes(SHIM_FOLDER) === true;
  return {
    ...env,
    ...(isOurs(env.JAVA_HOME) && { JAVA_HOME: home }),
    ...(isOurs(env.JAVACMD) && { JAVACMD: undefined }),
  };
}
