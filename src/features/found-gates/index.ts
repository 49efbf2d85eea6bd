// What other features use of this one.
export { findGates } from "./find.ts";
export { type FoundGates, sourcesOf } from "./found.ts";
export { optionalCommands, tryOptionalGates } from "./try.ts";
