import type { ServerContext } from "@modelcontextprotocol/server";
import type { Command } from "../../commands/define-command.ts";
import { objectOf } from "../../core/contract/json.ts";
import type { Context } from "../../engine/context.ts";
import { Calls, type Peer } from "./calls.ts";
import { showsForms } from "./elicit.ts";
import { CLIENT_CAPABILITIES_META_KEY, McpServer, StdioServerTransport, serveStdio } from "./mcp-sdk.ts";
import { toolNameOf, toolOf } from "./tools.ts";
import { mcpMessages } from "./words.ts";

/** A client of the current revision says what it can do in each request. An older one said so in `initialize`. */
function peerOf({ server }: McpServer, isCurrent: boolean, { mcpReq }: ServerContext): Peer {
  const declared = isCurrent ? objectOf(mcpReq.envelope)[CLIENT_CAPABILITIES_META_KEY] : server.getClientCapabilities();
  const revision = server.getNegotiatedProtocolVersion() ?? "";
  return { revision, showsForms: showsForms(declared), retriesCalls: isCurrent };
}

function serverFor(commands: readonly Command[], calls: Calls, isCurrent: boolean): McpServer {
  const mcp = new McpServer(
    { name: "donewhen", version: DONEWHEN_VERSION },
    { instructions: mcpMessages.en.instructions },
  );
  for (const command of commands) {
    const tool = command.offer && !command.offer.isPersonsAct && toolOf(command, command.offer);
    if (!tool) continue;
    mcp.registerTool(toolNameOf(command), tool, (given, request) =>
      calls.answer(command, given, peerOf(mcp, isCurrent, request), request),
    );
  }
  return mcp;
}

/** Serves the stages on standard input and output, until the client goes or the signal ends it. */
export async function serve(commands: readonly Command[], context: Context): Promise<void> {
  const calls = new Calls(context);
  const transport = new StdioServerTransport();
  // The client's first message decides the revision.
  const served = serveStdio(({ era }) => serverFor(commands, calls, era === "modern"), { transport });
  context.signal?.addEventListener("abort", () => served.close());
  const { onclose } = transport;
  await new Promise<void>((settle) => {
    transport.onclose = settle;
  });
  onclose?.();
  await calls.stopAll();
}
