import { acMissing, acUnverifiable } from "./criteria.ts";
import { priorityLabel, rootCauseMissing, titleType, whatWhy } from "./description.ts";
import { displayFields } from "./display-fields.ts";
import { notChecked } from "./not-checked.ts";
import {
  literalSecret,
  newFileExists,
  pathOutside,
  preconditionMissing,
  referenceModule,
  testCommandMissing,
} from "./plan.ts";
import type { QualifyRule } from "./rule.ts";
import { duplicateId, malformedId, noUnits, seamMissing, unitIncomplete, unitOversized } from "./units.ts";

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
