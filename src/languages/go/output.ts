import { FRAMING, type GoEvent, VERDICT } from "./events.ts";

export interface GoStyle {
  verbose: boolean;
  /** As when packages are named, without `-v` or `-bench`: one that passes shows only its last line. */
  brief: boolean;
}

interface PackageOutput {
  text: string;
  lastLine: string;
  ended: boolean;
  /** For each running test, the lines that are to follow its verdict. */
  held: Map<string, string>;
  /** Where a line that came in pieces is going. */
  rest?: (text: string) => void;
}

const indented = (text: string): string => text.replace(/^(?=.)/gm, "    ");

/** Turns the events of `go test -json` back into what `go test` prints without that flag. */
export class GoOutput {
  private readonly packages = new Map<string, PackageOutput>();

  constructor(
    private readonly style: GoStyle,
    private readonly print: (text: string) => void,
  ) {}

  take({ Action: action, Package: path, Test: test, Output: text }: GoEvent): void {
    if (path === undefined) return;
    const output: PackageOutput = this.packages.get(path) ?? { text: "", lastLine: "", ended: false, held: new Map() };
    this.packages.set(path, output);
    if (action === "run" && test !== undefined && !test.startsWith("Benchmark")) output.held.set(test, "");
    if (text !== undefined) {
      const rest = FRAMING.test(text) || VERDICT.test(text) ? undefined : output.rest;
      const write = rest ?? this.destination(output, test, text);
      write(text);
      output.rest = text.endsWith("\n") ? undefined : write;
      output.lastLine = text;
    }
    // The end of a package that died is put down to the test that was running.
    if ((test === undefined || output.held.has(test)) && ["pass", "fail", "skip"].includes(action)) {
      output.ended = true;
      if (this.style.brief && action !== "fail") output.text = output.lastLine;
    }
    this.release(false);
  }

  /** Packages run side by side, and are shown one after another. */
  release(all: boolean): void {
    for (const [path, output] of this.packages) {
      if (output.text && (all || output.ended || !this.style.brief)) {
        this.print(output.text);
        output.text = "";
      }
      if (!all && !output.ended) return;
      this.packages.delete(path);
    }
  }

  private destination(output: PackageOutput, test: string | undefined, line: string): (text: string) => void {
    const { verbose } = this.style;
    const { held } = output;
    const show = (text: string): void => {
      output.text += text;
    };
    const holdFor = (name: string) => (text: string) => void held.set(name, held.get(name) + text);
    if (FRAMING.test(line)) return verbose ? show : () => {};
    if (test === undefined) return show;
    const verdict = VERDICT.exec(line)?.[1];
    if (!verdict) return !verbose && line.startsWith("    ") && held.has(test) ? holdFor(test) : show;

    const below = held.get(test) ?? "";
    held.delete(test);
    if (!verbose && verdict !== "FAIL") return () => {};
    let parent = test;
    while (parent && !held.has(parent)) parent = parent.slice(0, Math.max(0, parent.lastIndexOf("/")));
    return (text) => {
      const block = text.endsWith("\n") ? text + below : text;
      if (parent) holdFor(parent)(indented(block));
      else show(block);
    };
  }
}
