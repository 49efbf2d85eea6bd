const VERSION = /^TAP version \d+\s*$/i;
const PLAN = /^1\.\.(\d+)\s*(?:#.*)?$/;
const POINT = /^(?:not )?ok(?: (\d+))?(?: |$)/;
const BAIL_OUT = /^Bail out!/i;
const INDENTED_TAP = /^\s+(?:(?:not )?ok\b|1\.\.\d|# Subtest|---$|\.\.\.$|\}$)/;
/** Comments and diagnostics beyond this many in a row are dropped, so that a noisy log cannot fill the memory. */
const LONGEST_ASIDE = 200;
const LONGEST_LINE = 2000;
/** Past 32 levels of subtests. The library starts a parser for each level, and hands every line through them all. */
const TOO_DEEP = /^ {132}/;

interface Stream {
  lines: string[];
  versioned: boolean;
  planned?: number;
  numbered: number;
  unnumbered: number;
  closed: boolean;
}

/** Without a version line, it takes a plan, and points that are numbered or as many as planned. */
function isTap({ versioned, planned, numbered, unnumbered }: Stream): boolean {
  return versioned || (planned !== undefined && (numbered > 0 || (unnumbered > 0 && unnumbered === planned)));
}

/** Picks the TAP streams out of a log, where they stand among other output and one after another. */
export class TapStreams {
  private readonly streams: Stream[] = [];
  /** Lines that belong to whichever stream goes on. */
  private aside: string[] = [];
  private asideRun = 0;
  private afterPoint = false;
  /** Of the open block of diagnostics. */
  private yamlIndent?: number;

  take(line: string): void {
    if (TOO_DEEP.test(line)) return;
    const isDiagnostic = this.followYaml(line);
    const point = POINT.exec(line);
    const plan = PLAN.exec(line);
    let stream = this.streams.at(-1);
    if (VERSION.test(line)) {
      stream = this.begin(false);
      stream.versioned = true;
    } else if (plan) {
      const planned = Number(plan[1]);
      if (!stream || stream.planned !== undefined || stream.closed || !isTap({ ...stream, planned }))
        stream = this.begin(false);
      stream.planned = planned;
      stream.closed = stream.numbered + stream.unnumbered > 0;
    } else if (point) {
      const restarts =
        point[1] === "1" && stream && stream.numbered > 0 && stream.numbered >= (stream.planned ?? Infinity);
      const full = stream && stream.numbered === 0 && stream.unnumbered === stream.planned && !point[1];
      if (!stream || stream.closed || restarts || full) stream = this.begin(true);
      if (point[1]) stream.numbered++;
      else stream.unnumbered++;
    } else if (stream && BAIL_OUT.test(line)) stream.closed = true;
    else {
      this.asideRun = !isDiagnostic && INDENTED_TAP.test(line) ? 0 : this.asideRun + 1;
      if (/^(?:\s|#|\}$|$)/.test(line) && this.asideRun <= LONGEST_ASIDE) this.aside.push(line.slice(0, LONGEST_LINE));
      return;
    }
    this.keepAside(stream);
    stream.lines.push(line);
  }

  /** The text of each stream. */
  finish(): string[] {
    this.keepAside(this.streams.at(-1));
    return this.streams.filter(isTap).map(({ lines, numbered, unnumbered, planned }) => {
      // Among numbered points, a bare "ok" is something that a test printed.
      const hasStrays = numbered > 0 && numbered + unnumbered !== planned;
      const own = lines.filter((line) => !(hasStrays && POINT.test(line) && !POINT.exec(line)?.[1]));
      return `${own.join("\n")}\n`;
    });
  }

  /** Is the line inside a block of diagnostics? There, what looks like TAP must not lift the limit on their length. */
  private followYaml(line: string): boolean {
    const text = line.trimStart();
    const indent = line.length - text.length;
    const open = this.yamlIndent;
    if (open !== undefined && (text === "" || indent > open || (indent === open && text !== "..."))) return true;
    this.yamlIndent = this.afterPoint && indent > 0 && text === "---" ? indent : undefined;
    this.afterPoint = POINT.test(text);
    return false;
  }

  private keepAside(stream: Stream | undefined): void {
    for (const line of this.aside) stream?.lines.push(line);
    this.aside = [];
    this.asideRun = 0;
  }

  /** A stream that opens with a point owns the subtests just before it. */
  private begin(withAside: boolean): Stream {
    const last = this.streams.at(-1);
    const start = withAside
      ? this.aside.findIndex((line) => /^\s*# Subtest|^\s+(?:(?:not )?ok\b|1\.\.\d)/.test(line))
      : -1;
    const lines = start < 0 ? [] : this.aside.splice(start);
    this.keepAside(last);
    if (last && !isTap(last)) this.streams.pop();
    const stream = { lines, versioned: false, numbered: 0, unnumbered: 0, closed: false };
    this.streams.push(stream);
    return stream;
  }
}
