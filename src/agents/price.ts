import type { TokenUse } from "./adapters/adapter.ts";
import type { AgentReply } from "./agent.ts";

type PriceTable = typeof import("@pydantic/genai-prices");

function listedPrice({ calcPrice }: PriceTable, use: TokenUse, providerId?: string): number | undefined {
  const { model, input, cacheRead, cacheWrite, output, requests = 1 } = use;
  // A long request has a higher rate, which a sum of short ones must not get: price the average one.
  const usage = {
    input_tokens: Math.max(input, cacheRead + cacheWrite) / requests,
    cache_read_tokens: cacheRead / requests,
    cache_write_tokens: cacheWrite / requests,
    output_tokens: output / requests,
  };
  try {
    const price = model ? calcPrice(usage, model, { providerId }) : null;
    return price ? price.total_price * requests : undefined;
  } catch {
    // The table throws for a model whose prices do not cover this kind of usage.
    return undefined;
  }
}

/** A budget must hold for a model that is newer than the table, so its tokens get the price of its maker's dearest. */
function highestPrice(table: PriceTable, use: TokenUse, providerId?: string): number {
  const maker = table.findProvider({ modelId: use.model }) ?? table.findProvider({ providerId });
  const prices = (maker?.models ?? []).map(({ id }) => listedPrice(table, { ...use, model: id }, maker?.id) ?? 0);
  return Math.max(0, ...prices);
}

/**
 * The cost of these tokens in US dollars, at list prices. `providerId` is the maker of a model whose name does not
 * tell. Where neither does, the cost is unknown.
 */
export async function priceOf(
  uses: readonly TokenUse[],
  providerId?: string,
): Promise<Pick<AgentReply, "costUsd" | "costIsEstimate">> {
  const table = await import("@pydantic/genai-prices");
  let costUsd = 0;
  let costIsEstimate = false;
  for (const use of uses.filter(({ input, output }) => input + output > 0)) {
    const listed = listedPrice(table, use, providerId) ?? listedPrice(table, use);
    const price = listed ?? highestPrice(table, use, providerId);
    if (listed === undefined && price === 0) return { costUsd: null };
    costUsd += price;
    costIsEstimate ||= listed === undefined;
  }
  return { costUsd, ...(costIsEstimate && { costIsEstimate }) };
}
