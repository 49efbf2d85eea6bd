import { report } from "../../api/report.ts";
import { EXIT, type Front, type Shown } from "../front.ts";

export async function show(options: { run?: string }, { context }: Front): Promise<Shown> {
  const json = await report(options, context);
  return { json, text: json.markdown, exitCode: EXIT.yes };
}
