// What other features use of this one.
export { spoiledGates } from "./changed-by-work.ts";
export { type DeclaredGate, nearestDeclared } from "./declared.ts";
export { findGates, gatesIn } from "./find.ts";
export { type FoundGates, sourcesOf } from "./found.ts";
export { optionalCommands, tryOptionalGates } from "./try.ts";
