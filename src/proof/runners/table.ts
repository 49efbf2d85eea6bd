import { cargo, cargoProbe } from "./cargo.ts";
import { go, goProbe } from "./go.ts";
import { jest } from "./jest.ts";
import { junit } from "./junit.ts";
import { mocha } from "./mocha.ts";
import { nodeProbe } from "./node-probe.ts";
import { nodeTest } from "./node-test.ts";
import { pytest } from "./pytest.ts";
import { pythonProbe } from "./python-probe.ts";
import type { Probe, Runner } from "./runner.ts";
import { tap } from "./tap.ts";
import { unittest } from "./unittest.ts";
import { vitest } from "./vitest.ts";

export const PROBES: Readonly<Record<string, Probe>> = {
  node: nodeProbe,
  python: pythonProbe,
  go: goProbe,
  cargo: cargoProbe,
};

export const RUNNERS: readonly Runner[] = [nodeTest, vitest, jest, mocha, pytest, unittest, go, cargo, junit, tap];
