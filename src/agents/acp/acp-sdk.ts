// The build makes this a file of its own, so that no other command has to read the SDK.
export { client, PROTOCOL_VERSION, RequestError } from "@agentclientprotocol/sdk";
