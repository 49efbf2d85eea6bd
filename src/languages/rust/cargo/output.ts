import { stripVTControlCharacters } from "node:util";
import { announcement } from "./harness.ts";
import { type Artifact, TargetRun } from "./results.ts";

export interface CargoStyle {
  /** Cargo's own progress is hidden. */
  quiet: boolean;
  /** A character for each test. */
  terse: boolean;
  /** Cargo's JSON messages were asked for. */
  json: boolean;
}

/** A test program that ends in the middle of a line leaves Cargo to finish it, so these are not anchored. */
const NEXT_TARGET = / {5}Running (?=\S)| {3}Doc-tests (?=\S+$)/;
const TARGET_FAILED = /error: (?:(?:doc)?test failed, to rerun|\d+ targets? failed:)/;
const PROGRESS = /^(?=.{12} \S) *[A-Z][a-z-]+ /;
const KEPT_ERRORS = 100_000;

/**
 * Reads the output of `cargo test`. Only its error stream names a target and only its output stream has the
 * results, so the two come through one pipe to keep their order, and are parted again here.
 */
export class CargoOutput {
  /** What went wrong before any test ran. */
  errors = "";
  ranTests = false;
  private readonly artifacts: Artifact[] = [];
  private target?: TargetRun;
  private inError = false;
  private dotted = false;

  constructor(
    private readonly style: CargoStyle,
    private readonly onTarget: (run: TargetRun) => void,
  ) {}

  take(bytes: Buffer): void {
    const line = stripVTControlCharacters(bytes.toString()).replace(/\r?\n$/, "");
    if (!this.ranTests && line.startsWith('{"reason":')) {
      this.takeMessage(line);
      if (this.style.json) process.stdout.write(bytes);
      return;
    }
    const mark = this.target?.isQuoting ? null : (NEXT_TARGET.exec(line) ?? TARGET_FAILED.exec(line));
    const next = mark && this.targetNamed(mark[0].trim(), line.slice(mark.index + mark[0].length));
    if (mark && (next || (mark[0].startsWith("error") && this.target))) {
      const before = line.slice(0, mark.index);
      if (before) this.takeTestOutput(before, before);
      this.endTarget();
      this.target = next ?? undefined;
      this.ranTests = true;
      this.takeCargoOutput(line.slice(mark.index), before ? `${line.slice(mark.index)}\n` : bytes);
    } else if (this.target && !(line.startsWith("     Running `") && line.includes("rustdoc"))) {
      this.takeTestOutput(line, bytes);
    } else this.takeCargoOutput(line, bytes);
  }

  endTarget(): void {
    if (this.target) this.onTarget(this.target);
    this.target = undefined;
  }

  private takeMessage(line: string): void {
    try {
      const message = JSON.parse(line);
      if (message.reason === "compiler-artifact") this.artifacts.push(message);
      if (message.message?.level === "error") this.noteError(message.message.rendered);
    } catch {
      // A build script printed it.
    }
  }

  private targetNamed(verb: string, rest: string): TargetRun | undefined {
    const docs = verb === "Doc-tests";
    const artifact = this.artifacts.find(({ target, executable }) => {
      if (docs) return target.doctest && target.name.replaceAll("-", "_") === rest.replaceAll("-", "_");
      const program = executable?.split(/[\\/]/).pop();
      // Only test programs have a hash in their names.
      return verb === "Running" && program && /-[0-9a-f]{16}/.test(program) && rest.includes(program);
    });
    return artifact && new TargetRun(artifact, docs);
  }

  private noteError(text: string): void {
    if (this.errors.length < KEPT_ERRORS || text.startsWith("error: could not compile")) this.errors += `${text}\n`;
  }

  private takeCargoOutput(line: string, bytes: Buffer | string): void {
    const progress = PROGRESS.exec(line)?.[0].length === 13;
    if (progress || /^(?:error|warning)\b/.test(line)) this.inError = line.startsWith("error");
    if (this.inError || /^\S+: error\b/.test(line)) this.noteError(line);
    if (!(progress && this.style.quiet)) process.stderr.write(bytes);
  }

  private takeTestOutput(line: string, bytes: Buffer | string): void {
    this.target?.take(line);
    const { name, rest = "" } = (this.style.terse && line.startsWith("test ") && announcement(line)) || {};
    const dot = rest === "ok" ? "." : rest.startsWith("ignored") ? "i" : undefined;
    const failure = rest === "FAILED" ? `${this.dotted ? "\n" : ""}${name} --- FAILED\n` : undefined;
    process.stdout.write(dot ?? failure ?? bytes);
    this.dotted = dot !== undefined;
  }
}
