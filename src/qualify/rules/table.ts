import { acMissing } from "./ac-missing.ts";
import { duplicateId } from "./duplicate-id.ts";
import { malformedId } from "./malformed-id.ts";
import { noUnits } from "./no-units.ts";
import { referenceModule } from "./reference-module.ts";
import { rootCauseMissing } from "./root-cause-missing.ts";
import type { Rule } from "./rule.ts";
import { seamMissing } from "./seam-missing.ts";
import { testCommandMissing } from "./test-command-missing.ts";
import { unitIncomplete } from "./unit-incomplete.ts";
import { unitOversized } from "./unit-oversized.ts";

export const RULES: readonly Rule[] = [
  acMissing,
  rootCauseMissing,
  noUnits,
  testCommandMissing,
  referenceModule,
  unitIncomplete,
  duplicateId,
  malformedId,
  seamMissing,
  unitOversized,
];
