// What other features use of this one.
export { isGateFault, isLoopSpec, readSpec } from "./spec.ts";
