// What other features use of this one.
export { commandToLandHere } from "./status.ts";
