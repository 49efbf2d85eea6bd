import type { Falsifier } from "./falsifier.ts";
import { javascriptFalsifier } from "./javascript.ts";
import { python } from "./python.ts";
import { rust } from "./rust.ts";

export const FALSIFIERS: readonly Falsifier[] = [javascriptFalsifier, python, rust];
