// The build makes this a file of its own, so that no other command has to read the SDK.
export { CLIENT_CAPABILITIES_META_KEY, inputRequired, inputResponse, McpServer } from "@modelcontextprotocol/server";
export { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
