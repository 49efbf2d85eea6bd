// The build makes this a file of its own, so that no other command has to read the SDK.
export { McpServer } from "@modelcontextprotocol/server";
export { StdioServerTransport } from "@modelcontextprotocol/server/stdio";
