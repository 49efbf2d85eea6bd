import { amountOf, type JsonObject, listOf, objectOf, textOf } from "../../core/contract/json.ts";
import type { TokenUse } from "../adapters/adapter.ts";

/** Agents differ on whether input holds the cached tokens, and output the thoughts. The total tells. */
export function tokensIn(usage: JsonObject, model = ""): TokenUse {
  const count = (name: string): number => amountOf(usage[`${name}Tokens`]) ?? 0;
  const [cacheRead, cacheWrite, total] = [count("cachedRead"), count("cachedWrite"), count("total")];
  const withCache = count("input") + cacheRead + cacheWrite;
  const input = total >= withCache + count("output") ? withCache : count("input");
  return { model, input, cacheRead, cacheWrite, output: Math.max(count("output"), total - input) };
}

/** The session's choice of a model, if it offers one. */
export function modelOption({ configOptions }: JsonObject): { id: string; value: string } | undefined {
  const option = listOf(configOptions)
    .map(objectOf)
    .find(({ category, id }) => category === "model" || id === "model");
  return option && { id: textOf(option.id), value: textOf(option.currentValue) };
}

/** The model as a price list names it. Agents write `openai/gpt-5`, or `$runtime|openai|gpt-5(openai)`. */
export function listedName(model: string): string {
  return model.split(/[|/]/).at(-1)?.split("(")[0] ?? "";
}
