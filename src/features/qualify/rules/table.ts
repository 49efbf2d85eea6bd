import { acMissing } from "./ac-missing.ts";
import { acUnverifiable } from "./ac-unverifiable.ts";
import { displayFields } from "./display-fields.ts";
import { duplicateId } from "./duplicate-id.ts";
import { literalSecret } from "./literal-secret.ts";
import { malformedId } from "./malformed-id.ts";
import { newFileExists } from "./new-file-exists.ts";
import { noUnits } from "./no-units.ts";
import { notChecked } from "./not-checked.ts";
import { pathOutside } from "./path-outside.ts";
import { preconditionMissing } from "./precondition-missing.ts";
import { priorityLabel } from "./priority-label.ts";
import { referenceModule } from "./reference-module.ts";
import { rootCauseMissing } from "./root-cause-missing.ts";
import type { QualifyRule } from "./rule.ts";
import { seamMissing } from "./seam-missing.ts";
import { testCommandMissing } from "./test-command-missing.ts";
import { titleType } from "./title-type.ts";
import { unitIncomplete } from "./unit-incomplete.ts";
import { unitOversized } from "./unit-oversized.ts";
import { whatWhy } from "./what-why.ts";

/** Blockers come first, and so do their questions. */
export const RULES: readonly QualifyRule[] = [
  acMissing,
  acUnverifiable,
  displayFields,
  rootCauseMissing,
  newFileExists,
  noUnits,
  testCommandMissing,
  literalSecret,
  referenceModule,
  unitIncomplete,
  pathOutside,
  duplicateId,
  malformedId,
  seamMissing,
  unitOversized,
  preconditionMissing,
  whatWhy,
  titleType,
  priorityLabel,
  notChecked,
];
