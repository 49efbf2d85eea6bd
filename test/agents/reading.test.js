import fc from "fast-check";
import { expect, test } from "vitest";
import { z } from "zod";
import { jsonValuesIn } from "../../src/agents/json.ts";
import { withoutMentions } from "../../src/agents/prompt.ts";
import { waitIn } from "../../src/agents/refusal.ts";
import { strictSchemaOf } from "../../src/agents/strict-schema.ts";

const SEEDED = { seed: 4, numRuns: 200 };
const MINUTE = 60_000;

test("JSON values are found whole among prose", () => {
  const value = fc.oneof(
    fc.array(fc.jsonValue({ maxDepth: 2 })),
    fc.dictionary(fc.string(), fc.jsonValue({ maxDepth: 2 })),
  );
  const prose = fc.constantFrom("So:", 'a "quote', "} ]", "{x} [y]", "\n```json\n", "結果は");
  const property = fc.property(fc.array(fc.tuple(prose, value, fc.constantFrom(0, 2)), { maxLength: 4 }), (parts) => {
    const text = parts.map(([words, json, indent]) => `${words} ${JSON.stringify(json, null, indent)}`).join(" ");
    expect(JSON.stringify(jsonValuesIn(text))).toBe(JSON.stringify(parts.map(([, json]) => json)));
  });
  fc.assert(property, SEEDED);
});

test.each(["[", '{"a":', '["', "[x", "[ "])("a flood of %j hides no later value", (piece) => {
  expect(jsonValuesIn(`${piece.repeat(100_000)}\nso: {"a":1}`).at(-1)).toEqual({ a: 1 });
});

test("no at sign before a path is left bare", () => {
  const property = fc.property(fc.string({ unit: fc.constantFrom("@", "\\", "a", " ", "\n", '"') }), (prompt) => {
    expect(withoutMentions(prompt)).not.toMatch(/(?<!\\)@\S/);
    expect(withoutMentions(prompt).replaceAll("\\", "").startsWith(prompt.replaceAll("\\", ""))).toBe(true);
  });
  fc.assert(property, SEEDED);
});

test.each([
  ["Please retry in 44.1s.", 44_100],
  ["Please try again in 250ms.", 250],
  ["Your quota will reset after 1h2m3s.", 62 * MINUTE + 3000],
  ["try again in 2 days 3 hours 1 minute.", (51 * 60 + 1) * MINUTE],
  ["or try again at 11:40 AM.", 101 * MINUTE],
  ["resets 9am", (23 * 60 + 1) * MINUTE],
  ["try again at Jan 16th, 2030 12:00 AM.", (14 * 60 + 1) * MINUTE],
  ["try again later", undefined],
])("at ten o'clock, %j means %s ms", (message, wait) => {
  expect(waitIn(message, new Date(2030, 0, 15, 10).getTime())).toBe(wait);
});

test("a reset time is read in the zone that it names", () => {
  expect(waitIn("resets 4pm (Asia/Tokyo)", Date.UTC(2030, 0, 15, 6))).toBe(61 * MINUTE);
});

test("only a schema that strict mode takes is offered to it", () => {
  const strict = (schema) => strictSchemaOf((({ $schema, ...rest }) => rest)(z.toJSONSchema(schema, { io: "input" })));
  const list = strict(z.object({ all: z.array(z.object({ why: z.string().nullable() })) }));
  expect(list.properties.all.items.additionalProperties).toBe(false);
  const others = [z.string().optional(), z.record(z.string(), z.string()), z.unknown()].map((a) => z.object({ a }));
  for (const schema of [...others, z.array(z.string())]) expect(strict(schema)).toBeUndefined();
});
