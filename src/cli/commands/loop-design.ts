import { realpathSync } from "node:fs";
import { relative } from "node:path";
import { type LoopDesignOptions, loopDesign } from "../../api/loop/design.ts";
import { fenced, plainText, shellWord } from "../../findings/text.ts";
import { loopDesignMessages } from "../../messages/loop-design.ts";
import { renderFinding } from "../../render/lines.ts";
import { EXIT, type Front, type Shown } from "../front.ts";
import { paintFor } from "../paint.ts";

export async function show(
  options: LoopDesignOptions & { json?: boolean },
  { context, lang, paint, say }: Front,
): Promise<Shown> {
  const words = loopDesignMessages[lang];
  const { summary, ...json } = await loopDesign(options, context);
  // On a terminal they would scroll away above the spec.
  const areBelow = process.stdout.isTTY && !options.json;
  const colours = areBelow ? paint : paintFor(process.stderr);
  const warnings = json.findings.map((finding) => renderFinding(finding, colours, { withFix: true }));
  if (!areBelow) for (const warning of warnings) say(warning);

  const path = relative(realpathSync(context.cwd), json.path);
  const closing = plainText(`${words.saved(path)}\n${words.next(`donewhen run ${shellWord(path)}`)}`);
  const text = [fenced(json.spec.trimEnd(), "markdown"), summary, ...(areBelow ? warnings : []), closing].join("\n\n");
  return { json, text, exitCode: EXIT.yes };
}
