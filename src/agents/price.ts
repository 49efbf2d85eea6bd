import type { TokenUse } from "./adapters/adapter.ts";

/** In US dollars. Null when nothing was counted or any model has no price: a part of a cost is not the cost. */
export async function priceOf(uses: readonly TokenUse[], providerId: string): Promise<number | null> {
  const counted = uses.filter((use) => use.input + use.output > 0);
  if (counted.length === 0) return null;
  const { calcPrice } = await import("@pydantic/genai-prices");
  let total = 0;
  for (const { model, input, cacheRead, cacheWrite, output, requests = 1 } of counted) {
    // A long request has a higher rate, which a sum of short ones must not get: price the average one.
    const usage = {
      input_tokens: Math.max(input, cacheRead + cacheWrite) / requests,
      cache_read_tokens: cacheRead / requests,
      cache_write_tokens: cacheWrite / requests,
      output_tokens: output / requests,
    };
    try {
      const price = model ? (calcPrice(usage, model, { providerId }) ?? calcPrice(usage, model)) : null;
      if (!price) return null;
      total += price.total_price * requests;
    } catch {
      return null;
    }
  }
  return total;
}
