import type { Falsifier } from "./falsifier.ts";
import { javascriptFalsifier } from "./javascript.ts";

export const FALSIFIERS: readonly Falsifier[] = [javascriptFalsifier];
