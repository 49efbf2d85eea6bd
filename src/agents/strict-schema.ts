import { isObject, type JsonObject, listOf, objectOf } from "../core/contract/json.ts";

const KEYWORDS = new Set([
  ...["type", "properties", "required", "additionalProperties", "items", "anyOf", "enum", "const", "description"],
  ...["title", "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "minItems", "maxItems"],
]);

function strictPart(part: unknown): JsonObject | undefined {
  if (!isObject(part) || !(part.type ?? part.anyOf) || Object.keys(part).some((key) => !KEYWORDS.has(key)))
    return undefined;
  if (part.anyOf) {
    const anyOf = listOf(part.anyOf).map(strictPart);
    return anyOf.every(Boolean) ? { ...part, anyOf } : undefined;
  }
  if (part.type === "array") {
    const items = strictPart(part.items);
    return items && { ...part, items };
  }
  if (part.type !== "object") return part;
  const required = listOf(part.required);
  const properties = Object.entries(objectOf(part.properties)).map(([name, value]) => [name, strictPart(value)]);
  if (part.additionalProperties || properties.some(([name, value]) => !value || !required.includes(name)))
    return undefined;
  return { ...part, required, properties: Object.fromEntries(properties), additionalProperties: false };
}

/**
 * The schema as OpenAI's strict mode takes it: an object, every property required, no others allowed.
 * Undefined when it cannot be put so, since the server would refuse the whole request.
 */
export function strictSchemaOf(schema: JsonObject): JsonObject | undefined {
  return schema.type === "object" ? strictPart(schema) : undefined;
}
