import { type InitOptions, init } from "../../api/init.ts";
import { initMessages } from "../../messages/init.ts";
import { EXIT, type Front, type Shown } from "../front.ts";

export async function show(options: InitOptions, { context, lang }: Front): Promise<Shown> {
  const words = initMessages[lang];
  const json = await init(options, context);
  const lines = json.files.map(({ path, status }) => `${path}: ${words.status[status]}`);
  const next = json.files.some(({ status }) => status === "written") ? [words.next] : [];
  return { json, text: [...lines, ...next].join("\n"), exitCode: EXIT.yes };
}
