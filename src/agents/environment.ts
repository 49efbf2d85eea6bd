import { isGitHubCredential, without } from "../system/environment.ts";
import type { Environment } from "../system/redact.ts";
import type { Adapter } from "./adapters/adapter.ts";
import { withoutParentAgent } from "./parent.ts";

/** What an agent starts with. It gets a GitHub token only if that is its own key to its models. */
export function environmentFor(env: Environment, adapter?: Adapter): Environment {
  return without(withoutParentAgent(env), (name) => isGitHubCredential(name) && name !== adapter?.login.variable);
}
