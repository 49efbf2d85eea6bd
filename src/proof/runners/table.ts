import { cargo, cargoProbe } from "./cargo.ts";
import { go, goProbe } from "./go.ts";
import { junit } from "./junit.ts";
import { pytest } from "./pytest.ts";
import { pythonProbe } from "./python-probe.ts";
import type { Probe, Runner } from "./runner.ts";
import { tap } from "./tap.ts";
import { unittest } from "./unittest.ts";

export const PROBES: Readonly<Record<string, Probe>> = { python: pythonProbe, go: goProbe, cargo: cargoProbe };

export const RUNNERS: readonly Runner[] = [pytest, unittest, go, cargo, junit, tap];
