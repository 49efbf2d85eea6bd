import { isGitHubCredential, isModelCredential, without, withPathsMoved } from "../system/environment.ts";
import type { Environment } from "../system/redact.ts";
import { fromEach } from "./table.ts";

/** The user's environment for a program in one of our checkouts. Nothing in it leads to the code in the user's. */
function inCheckout(env: Environment, userRoot: string, checkout: string): Environment {
  const moved = withPathsMoved(env, userRoot, checkout);
  if (checkout === userRoot) return moved;
  return fromEach("checkoutVariables").reduce((changed, change) => change(changed, checkout), moved);
}

/** A GitHub token that is also a model's key, as Copilot's is, stays until it is known which agent starts. */
export function agentEnvironment(env: Environment, userRoot: string, checkout: string): Environment {
  return without(inCheckout(env, userRoot, checkout), (name) => isGitHubCredential(name) && !isModelCredential(name));
}

/** `CI` turns watch modes off, and makes a missing snapshot a failure. */
export function gateEnvironment(env: Environment, userRoot: string, checkout: string, passed: string[]): Environment {
  const isWithheld = (name: string): boolean =>
    (isGitHubCredential(name) || isModelCredential(name)) && !passed.includes(name);
  const own = without(inCheckout(env, userRoot, checkout), isWithheld);
  return { ...fromEach("gateVariables").reduce((changed, change) => change(changed, checkout), own), CI: "true" };
}
