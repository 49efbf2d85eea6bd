import type { Finding } from "../../../core/findings/finding.ts";
import type { Locale } from "../../../core/locale.ts";
import { interviewSchema, profileSchema } from "../format.ts";
import type { JsonFile } from "../json-file.ts";
import { intakeFindings } from "../words/findings.ts";
import { findingsOf } from "./fault.ts";
import { RULES } from "./rules.ts";
import { shapeFaults } from "./shape.ts";

export function checkInterview(interview: JsonFile, lang: Locale): Finding[] {
  const { value } = interview;
  const broken = RULES.flatMap(({ id, check }) =>
    check(value, intakeFindings[lang]).map((fault) => ({ rule: id, ...fault })),
  );
  return findingsOf([...shapeFaults(interviewSchema, value, lang), ...broken], interview);
}

export function checkProfile(profile: JsonFile, lang: Locale): Finding[] {
  return findingsOf(shapeFaults(profileSchema, profile.value, lang), profile);
}
