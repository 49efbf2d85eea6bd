// `import { … } from "donewhen"`. Each export is held to its declaration in public.d.ts.
import { backlogCheck as checkBacklog } from "../backlog/check.ts";
import { checkJson, listJson, runJson, specifiedJson } from "../gate/json.ts";
import * as gates from "../gate/list.ts";
import { gateRun as runGates } from "../gate/run.ts";
import { gateSpecify as specifyGate } from "../gate/specify.ts";
import { gradeApply as applyGrades } from "../grade/apply.ts";
import { gradeList as listGrades } from "../grade/list.ts";
import { gradePlan as planGrades } from "../grade/plan.ts";
import { gradeRun as runGrades } from "../grade/run.ts";
import { gradeValidate as validateGrades } from "../grade/validate.ts";
import { intake as interview } from "../intake/intake.ts";
import { intakeIssue as issueOfInterview } from "../intake/issue.ts";
import { intakeValidate as validateInterview } from "../intake/validate.ts";
import { loopCheck as checkLoop } from "../loop/check.ts";
import { loopDesign as designLoop } from "../loop/design.ts";
import { loopExport as exportLoop } from "../loop/export.ts";
import { checkCriteria } from "../qualify/criteria.ts";
import { plan as draftPlan } from "../qualify/plan.ts";
import { qualify as qualifyIssue } from "../qualify/qualify.ts";
import { report as reportRun } from "../report/report.ts";
import { check as checkHead } from "../run/check.ts";
import { resume as resumeRun } from "../run/resume.ts";
import { run as startRun } from "../run/run.ts";
import { status as listRuns } from "../run/status.ts";
import { verify as verifyProof } from "../verify/verify.ts";
import { INPUTS } from "./inputs.ts";
import { operation } from "./operation.ts";
import type * as Public from "./public.d.ts";

export { DonewhenError } from "./operation.ts";

export const run: typeof Public.run = operation(INPUTS.run, startRun);
export const resume: typeof Public.resume = operation(INPUTS.resume, resumeRun);
export const check: typeof Public.check = operation(INPUTS.check, checkHead);
export const verify: typeof Public.verify = operation(INPUTS.verify, verifyProof);
export const status: typeof Public.status = operation(INPUTS.status, listRuns);
export const report: typeof Public.report = operation(INPUTS.report, async (input, context) => ({
  markdown: (await reportRun(input, context)).markdown,
}));

export const qualify: typeof Public.qualify = operation(INPUTS.qualify, qualifyIssue);
export const plan: typeof Public.plan = operation(INPUTS.plan, draftPlan);
export const backlogCheck: typeof Public.backlogCheck = operation(INPUTS.backlogCheck, checkBacklog);
export const criteria: typeof Public.criteria = operation(INPUTS.criteria, (input, { lang }) =>
  checkCriteria(input.criteria, lang),
);

export const gateList: typeof Public.gateList = operation(INPUTS.gateList, (input, context) =>
  listJson(gates.gateList(input, context)),
);
export const gateCheck: typeof Public.gateCheck = operation(INPUTS.gateCheck, (input, context) =>
  checkJson(gates.gateCheck(input, context)),
);
export const gateSpecify: typeof Public.gateSpecify = operation(INPUTS.gateSpecify, (input, context) =>
  specifyGate(input, context).then(specifiedJson),
);
export const gateRun: typeof Public.gateRun = operation(INPUTS.gateRun, (input, context) =>
  runGates(input, context).then(runJson),
);

export const loopDesign: typeof Public.loopDesign = operation(INPUTS.loopDesign, async (input, context) => {
  const { summary: _, ...design } = await designLoop(input, context);
  return design;
});
export const loopCheck: typeof Public.loopCheck = operation(INPUTS.loopCheck, checkLoop);
export const loopExport: typeof Public.loopExport = operation(INPUTS.loopExport, exportLoop);

export const intake: typeof Public.intake = operation(INPUTS.intake, interview);
export const intakeValidate: typeof Public.intakeValidate = operation(INPUTS.intakeValidate, validateInterview);
export const intakeIssue: typeof Public.intakeIssue = operation(INPUTS.intakeIssue, issueOfInterview);

export const gradeList: typeof Public.gradeList = operation(INPUTS.gradeList, listGrades);
export const gradePlan: typeof Public.gradePlan = operation(INPUTS.gradePlan, planGrades);
export const gradeApply: typeof Public.gradeApply = operation(INPUTS.gradeApply, applyGrades);
export const gradeValidate: typeof Public.gradeValidate = operation(INPUTS.gradeValidate, validateGrades);
export const gradeRun: typeof Public.gradeRun = operation(INPUTS.gradeRun, runGrades);
