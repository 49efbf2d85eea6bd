// A command is declared once. The command line, the library, MCP and the reference page are all made from it.
import type * as z from "zod";
import type { Messages } from "../core/locale.ts";
import type { Context } from "../engine/context.ts";
import { type Options, type ValuesOf, valuesOf } from "./option.ts";
import type { Shown, Terminal } from "./terminal.ts";

/** How the library and MCP offer a command. */
export interface Offer<Json = unknown> {
  /** For a programmer and for a model. */
  description: string;
  /** The fields of the result that a program may rely on. */
  output: z.ZodType<Json>;
  /** `runs`: commands or an agent, for as long as they take. `writes` may replace what was there; `adds` never does. */
  effect: "reads" | "adds" | "writes" | "runs";
  /** It may read GitHub. */
  isRemote?: true;
  /** A model may bring answers. This is only for a command that never asks for a yes, which it could then give. */
  takesAnswers?: true;
  /** Only the library offers it, since a model may not do it for the user. */
  isPersonsAct?: true;
  /** The name under which the library exports the type of the options. */
  optionsType?: string;
}

interface Named {
  /** As it is typed: `gate run`. */
  name: string;
  words: Messages<string>;
}

interface Declaration<Operands extends Options, Flags extends Options, Result, Json> extends Named {
  /** What follows the name in a typical use. */
  example: string;
  operands?: Operands;
  options?: Flags;
  /** Without it, the command is only for the command line. */
  offer?: Offer<Json>;
  /** It starts nothing that has to be stopped, and has no progress to show. */
  isInstant?: boolean | ((values: Values<Operands, Flags>) => boolean);
  /** `terminal` is given only on the command line. */
  run(values: Values<Operands, Flags>, context: Context, terminal?: Terminal): Result | Promise<Result>;
  /** What `--json` prints and a program gets, where that is not the whole result. */
  json?(result: Result): NoInfer<Json>;
  show(result: Result, terminal: Terminal, values: Values<Operands, Flags>): Shown | Promise<Shown>;
}

/** A declaration with its types sealed inside, so that one table can hold them all. Each method checks its values. */
export interface Command extends Named {
  example: string;
  operands: Options;
  options: Options;
  offer: Offer | undefined;
  isInstant(values: unknown): boolean;
  /** Runs it for a program, and gives its JSON. */
  call(values: unknown, context: Context): Promise<unknown>;
  /** Runs it for a person. */
  show(values: unknown, terminal: Terminal): Promise<Shown>;
}

/** The commands that start with one word. The one whose whole name is that word, if there is one, comes first. */
export interface CommandGroup extends Named {
  commands: readonly Command[];
}

/** Without `json`, the result itself has to have the fields that `offer.output` promises. */
type Checked<Result, Json> = unknown extends Result ? unknown : Result extends Json ? unknown : { json: unknown };
type None = Record<never, never>;
type Values<Operands extends Options, Flags extends Options> = NoInfer<ValuesOf<Operands & Flags>>;

export function defineCommand<Result, Operands extends Options = None, Flags extends Options = None, Json = unknown>(
  declared: Declaration<Operands, Flags, Result, Json> & NoInfer<Checked<Result, Json>>,
): Command {
  const { name, words, example, operands = {}, options = {}, offer, isInstant = false, run, json, show } = declared;
  const valuesIn = (given: unknown): ValuesOf<Operands & Flags> =>
    valuesOf<Operands & Flags>(Object.assign({}, declared.operands, declared.options), given);
  const jsonOf = (result: Result): unknown => (json ? json(result) : result);
  return {
    ...{ name, words, example, operands, options, offer },
    isInstant: (given) => (typeof isInstant === "boolean" ? isInstant : isInstant(valuesIn(given))),
    call: async (given, context) => jsonOf(await run(valuesIn(given), context)),
    async show(given, terminal) {
      const values = valuesIn(given);
      const result = await run(values, terminal.context, terminal);
      return { json: jsonOf(result), ...(await show(result, terminal, values)) };
    },
  };
}

/** What a program may pass to a command. A model may pass less. */
export function argumentsOf({ operands, options }: Command, caller: "program" | "model"): Record<string, z.ZodType> {
  const offered = Object.entries({ ...operands, ...options }).flatMap(([name, option]) => {
    const { fromPrograms, isForModels, usage, words } = option;
    if (!fromPrograms || (caller === "model" && !isForModels)) return [];
    const said = words.en.replace(/ \(repeatable\)|(?<=\()repeatable; /, "");
    return [[name, fromPrograms.describe(usage?.startsWith("--no-") ? `false: ${said}` : said)] as const];
  });
  return Object.fromEntries(offered);
}
