// What other features use of this one.
export { type AuditedRun, auditRun } from "./audit.ts";
export { chainOf } from "./earlier-proofs.ts";
export { loadProof } from "./find-proof.ts";
export { report, reportOfRun } from "./report.ts";
