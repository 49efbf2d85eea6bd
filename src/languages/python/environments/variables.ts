import { existsSync } from "node:fs";
import { join } from "node:path";
import { readCopies } from "../../../system/checkout-paths.ts";
import { leadsAway, withFirst, without } from "../../../system/environment.ts";
import type { Environment } from "../../../system/redact.ts";

/** These variables would make pip, uv or Poetry install into the user's environment, and not into the active one. */
const PAST_THE_ENVIRONMENT = /^(?:PIP_(?:USER|PREFIX|TARGET|PYTHON)|UV_SYSTEM_PYTHON|CONDA_DEFAULT_ENV|PYTHONHOME)$/;

function activated(env: Environment, venv: string): Environment {
  const rest = without(env, (name) => PAST_THE_ENVIRONMENT.test(name));
  // A set-up that starts with `uv venv` must not stop at the environment that we put there.
  return { ...withFirst(rest, "PATH", join(venv, "bin")), VIRTUAL_ENV: venv, UV_VENV_CLEAR: "1" };
}

/** Activates the checkout's own Python environment, where it has one. */
export function withOurEnvironment(env: Environment, checkout: string): Environment {
  const own = without(env, (name) => name === "UV_PROJECT_ENVIRONMENT" && leadsAway(env[name], checkout));
  const { active } = readCopies(checkout);
  return active && existsSync(active) ? activated(own, active) : own;
}
