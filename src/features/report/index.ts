// What other features use of this one.
export { type AuditedRun, auditRun } from "./audit.ts";
export { chainOf, type PlacedProof } from "./earlier-proofs.ts";
export { loadProof } from "./find-proof.ts";
export { report, reportOfRun } from "./report.ts";
