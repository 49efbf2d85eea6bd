import { createReadStream } from "node:fs";
import { type JUnitCase, JUnitDocument } from "./junit-document.ts";

export const SUITE_STARTS = /<testsuites?(?:[\s/>]|$)/;

function decoderFor(start: Buffer): InstanceType<typeof TextDecoder> {
  const mark = { fffe: "utf-16le", feff: "utf-16be" }[start.toString("hex", 0, 2)];
  const declared = /^<\?xml[^>]*encoding=["'](?!utf)([\w-]+)/i.exec(start.toString("latin1", 0, 200))?.[1];
  try {
    return new TextDecoder(mark ?? declared);
  } catch {
    return new TextDecoder();
  }
}

/** Undefined for a file that is no JUnit report. */
export async function readJUnitFile(path: string): Promise<JUnitCase[] | undefined> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let document: JUnitDocument | undefined;
  for await (const chunk of createReadStream(path)) {
    decoder ??= decoderFor(chunk);
    const text = decoder.decode(chunk, { stream: true });
    if (!document && !SUITE_STARTS.test(text)) return undefined;
    document ??= new JUnitDocument(new (await import("saxes")).SaxesParser());
    document.parser.write(text);
  }
  return document?.hasSuite ? document.cases : undefined;
}
