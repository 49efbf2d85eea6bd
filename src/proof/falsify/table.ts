import type { Falsifier } from "./falsifier.ts";

export const FALSIFIERS: readonly Falsifier[] = [];
