import { isUtf8 } from "node:buffer";
import { realpathSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { InputError } from "../../../core/findings/errors.ts";
import { type Finding, placeOf } from "../../../core/findings/finding.ts";
import { oneLine, shellWord } from "../../../core/findings/text.ts";
import type { Context } from "../../../engine/context.ts";
import { isWithin } from "../../../system/files.ts";
import { createRedactor } from "../../../system/redact.ts";
import { decodeText, readBytes } from "../../../system/text-file.ts";
import { findPlace } from "../place.ts";
import { readSpec } from "../spec.ts";
import { loopExportMessages } from "../words/export.ts";
import { TARGETS } from "./table.ts";
import { type ExportTarget, exportWarnings } from "./target.ts";

export interface LoopExport {
  to: ExportTarget["name"];
  text: string;
  /** How to use the text, and what the target cannot enforce. */
  findings: Finding[];
}

const MOST_SHOWN = 10;

/** Writes a valid spec in the form that another tool runs. Nothing is saved. */
export async function loopExport(
  { spec: file, to }: { spec: string; to?: string },
  context: Context,
): Promise<LoopExport> {
  const { cwd, env, lang } = context;
  const words = loopExportMessages[lang];
  const target = TARGETS.find(({ name }) => name === to?.trim().toLowerCase().replace(/^\//, ""));
  if (!target)
    throw new InputError("usage", words.noTarget(TARGETS.map(({ name }) => name).join(", "), to && oneLine(to, 60)));

  const bytes = readBytes(resolve(cwd, file), file, lang);
  const text = decodeText(bytes, file, lang);
  const { spec, findings } = readSpec(text, file, lang, createRedactor(env));
  const faults = findings.filter(({ severity }) => severity === "blocker").slice(0, MOST_SHOWN);
  if (faults.length > 0) {
    const listed = faults.map((fault) => `  ${placeOf(fault)}: ${fault.message}`).join("\n");
    throw new InputError("invalid-spec", { file, ...words.invalid(listed, `donewhen loop check ${shellWord(file)}`) });
  }
  if (target.readsFile && (!isUtf8(bytes) || bytes.includes(0)))
    throw new InputError("bad-encoding", { file, ...words.notUtf8 });

  const { root } = await findPlace(context);
  const absolute = join(realpathSync(dirname(resolve(cwd, file))), basename(file));
  const path = isWithin(absolute, root) ? relative(root, absolute) : absolute;
  const source = { spec, text, path };
  if (target.allowsPath && !target.allowsPath.test(source.path))
    throw new InputError("unsafe-path", { file, ...words.unsafePath(target.name) });
  return { to: target.name, text: target.write(source), findings: exportWarnings(target, spec, lang) };
}
