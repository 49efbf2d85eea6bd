import { unpainted } from "../../src/commands/display/lines.ts";
import { commandNamed } from "../../src/fronts/commands.ts";

/** What a command shows, without the cost of a process. `said` is what it writes to standard error. */
export async function shownBy(name, options, context) {
  const said = [];
  const { lang } = context;
  const terminal = { context, lang, paint: unpainted, paintAside: unpainted, say: (text) => said.push(text) };
  const shown = await (await commandNamed(name)).show(options, terminal);
  return { ...shown, said: said.join("\n") };
}

export const contextIn = ({ root, env }, lang = "en") => ({ cwd: root, env, lang });
