import { doctor } from "../../api/doctor.ts";
import { plainText } from "../../findings/text.ts";
import { doctorMessages } from "../../messages/doctor.ts";
import { columns } from "../../render/lines.ts";
import { EXIT, type Front, type Shown } from "../front.ts";

export async function show(_options: unknown, { context, lang, paint }: Front): Promise<Shown> {
  const words = doctorMessages[lang];
  const json = await doctor(context);
  const marks = { ok: paint("good", "✓"), absent: paint("dim", "-"), problem: paint("bad", "✗") };
  const rows = json.checks.map(({ name, status, detail, fix }) => [
    `${marks[status]} ${name}`,
    plainText([detail, fix].filter(Boolean).join("\n")),
  ]);
  return {
    json,
    text: `${columns(rows)}\n\n${json.ok ? words.ready : words.notReady}`,
    exitCode: json.ok ? EXIT.yes : EXIT.environment,
  };
}
