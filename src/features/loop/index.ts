// What other features use of this one.
export { findGates } from "./design/find-gate.ts";
export { isGateFault, isLoopSpec, readSpec } from "./spec.ts";
