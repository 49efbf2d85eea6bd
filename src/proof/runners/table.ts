import type { Probe, Runner } from "./runner.ts";

export const PROBES: Readonly<Record<string, Probe>> = {};

export const RUNNERS: readonly Runner[] = [];
