import { type ResumeOptions, resume } from "../../api/resume.ts";
import type { Front, Shown } from "../front.ts";
import { showResult } from "../result.ts";

export async function show(options: ResumeOptions, front: Front): Promise<Shown> {
  return showResult(await resume(options, front.context), front);
}
