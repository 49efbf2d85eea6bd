// The parts of results that several commands promise to programs. What `--json` prints beside them comes too.
import * as z from "zod";
import { SEVERITIES } from "../core/findings/finding.ts";

/** How the library's declarations write a schema: under an exported name, or as a type that zod cannot express. */
export const declarations = z.registry<{ name: string } | { type: string }>();

export function named<Schema extends z.ZodType>(name: string, schema: Schema): Schema {
  declarations.add(schema, { name });
  return schema;
}

/** An object with at least these fields. */
export function fields<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape> {
  return z.looseObject(shape);
}

export const findings = z.array(
  named(
    "Finding",
    fields({
      rule: z.string(),
      severity: z.enum(SEVERITIES),
      message: z.string(),
      file: z.string().optional(),
      line: z.int().optional().describe("Counts from 1."),
      fix: z.string().optional(),
    }),
  ),
);

export const question = named(
  "Question",
  fields({
    id: z.string(),
    text: z.string(),
    options: z.array(z.string()).describe("The likely answer comes first. With none, the answer is free text."),
    labels: z
      .record(z.string(), z.string())
      .optional()
      .describe("What a person reads for an option, where that is not the option itself."),
    isOpen: z.boolean().optional().describe("Free text is an answer too, beside the options."),
    preset: z.string().optional().describe("The answer to take when the person gives an empty one."),
  }),
);

export const costUsd = z.number().nullable().describe("Null when any part of it is unknown.");
export const validation = fields({ valid: z.boolean(), findings });
