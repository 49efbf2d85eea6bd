// What the build writes for the library from the table of commands: its entry, and its declarations.
import * as z from "zod";
import { argumentsOf, type Command } from "../../commands/define-command.ts";
import { isRequired } from "../../commands/option.ts";
import { declarations, question } from "../../commands/outputs.ts";
import { allCommands } from "../commands.ts";
import { common, progress } from "./common.ts";

const IMPORTS = ['import { commandNamed } from "../commands.ts";', 'import { callCommand } from "./call.ts";'];
const ERROR_CLASS = `/** What a function rejects with, where the command would have printed an error. */
export declare class DonewhenError extends Error {
  private constructor();
  readonly code: string;
  /** The command's: 1 declined, 2 bad input, 3 waiting for a person, 4 the environment failed. */
  readonly exitCode: number;
  readonly fix?: string;
  /** When \`code\` is \`unanswered\`. */
  readonly question?: Question;
}`;

export const functionNameOf = ({ name }: Command): string => name.replace(/ (.)/g, (_, first) => first.toUpperCase());

const comment = (text: string | undefined): string => (text ? `/** ${text.replaceAll("*/", "*\\/")} */\n` : "");
const indented = (text: string): string => text.replace(/^/gm, "  ");

/** Writes schemas as TypeScript, and collects the declarations of those that have a name. */
class TypeWriter {
  readonly named = new Map<string, string>();

  typeOf(schema: z.core.$ZodType): string {
    const declared = declarations.get(schema);
    if (!declared) return this.spelledOut(schema);
    if ("type" in declared) return declared.type;
    const { name } = declared;
    const body = this.spelledOut(schema);
    const text = schema instanceof z.ZodObject ? `interface ${name} ${body}` : `type ${name} = ${body};`;
    this.named.set(name, `export ${text}`);
    return name;
  }

  fieldsOf(shape: z.core.$ZodShape): string {
    const lines = Object.entries(shape).map(([name, field]) => {
      const mark = field instanceof z.ZodOptional ? "?" : "";
      return indented(`${comment(z.globalRegistry.get(field)?.description)}${name}${mark}: ${this.typeOf(field)};`);
    });
    return `{\n${lines.join("\n")}\n}`;
  }

  private spelledOut(schema: z.core.$ZodType): string {
    const either = (types: string[]): string => types.join(" | ");
    if (schema instanceof z.ZodOptional) return this.typeOf(schema.unwrap());
    if (schema instanceof z.ZodNullable) return either([this.typeOf(schema.unwrap()), "null"]);
    if (schema instanceof z.ZodObject) return this.fieldsOf(schema.shape);
    if (schema instanceof z.ZodArray) return `${this.typeOf(schema.element).replace(/^[^{]*\|.*$/s, "($&)")}[]`;
    if (schema instanceof z.ZodRecord) return `Readonly<Record<string, ${this.typeOf(schema.valueType)}>>`;
    if (schema instanceof z.ZodUnion) return either(schema.options.map((option) => this.typeOf(option)));
    if (schema instanceof z.ZodEnum) return either(schema.options.map((value) => JSON.stringify(value)));
    if (schema instanceof z.ZodLiteral) return either([...schema.values].map((value) => JSON.stringify(value)));
    const { type } = schema._zod.def;
    if (type === "string" || type === "number" || type === "boolean") return type;
    throw new Error(`The library's declarations cannot express a schema of the type "${type}".`);
  }
}

export async function generateLibrary(): Promise<{ entry: string; types: string }> {
  const writer = new TypeWriter();
  for (const schema of [common, progress, question]) writer.typeOf(schema);
  const exports = ['export { DonewhenError } from "./call.ts";'];
  const functions: string[] = [];
  for (const command of await allCommands()) {
    const { offer } = command;
    if (!offer) continue;
    const [name, own] = [functionNameOf(command), argumentsOf(command, "program")];
    const { optionsType, description, output } = offer;
    if (optionsType) functions.push(`export interface ${optionsType} extends Common ${writer.fieldsOf(own)}`);
    const options = optionsType ?? `Common & ${writer.fieldsOf(own)}`;
    const parameter = `options${Object.values(own).some(isRequired) ? "" : "?"}: ${options}`;
    functions.push(
      `${comment(description)}export declare function ${name}(${parameter}): Promise<${writer.typeOf(output)}>;`,
    );
    exports.push(
      `export const ${name} = async (options) => callCommand(await commandNamed("${command.name}"), options);`,
    );
  }
  return {
    entry: [...IMPORTS, ...exports].join("\n"),
    types: `${["// All that a program may rely on.", ...writer.named.values(), ERROR_CLASS, ...functions].join("\n\n")}\n`,
  };
}
