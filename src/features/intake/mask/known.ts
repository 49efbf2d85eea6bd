import { createHash } from "node:crypto";
import * as z from "zod";
import { KINDS, type Kind } from "./found.ts";

export const knownNameSchema = z.object({
  kind: z.enum(KINDS),
  number: z.int().positive(),
  /**
   * `marked`: seen with a marker. `part`: one word of such a person's name. `given`: named by --mask.
   * `taken`: only its variable was seen, so there is no digest.
   */
  how: z.enum(["marked", "part", "given", "taken"]),
  digest: z.string(),
  /** With the digest, this finds the name again where it has no marker. At 0 it is not looked for. */
  length: z.int().nonnegative(),
  /** Five bits of its first character, which spare most digests in that search. */
  hint: z.int(),
});
export type KnownName = z.infer<typeof knownNameSchema>;

interface Mention {
  start: number;
  end: number;
  known: KnownName;
}

function digestOfName(name: string): string {
  return createHash("sha256").update(name.normalize("NFKC").toLowerCase()).digest("hex");
}

/** An ASCII letter has the same low bits in either case. */
function hintAt(text: string, at: number): number {
  const code = text.charCodeAt(at);
  return (
    (code < 0x80
      ? code
      : text
          .slice(at, at + 2)
          .normalize("NFKC")
          .toLowerCase()
          .charCodeAt(0)) % 32
  );
}

/** All that is stored of a name. */
export function traceOf(name: string): Pick<KnownName, "digest" | "length" | "hint"> {
  return { digest: digestOfName(name), length: name.length, hint: hintAt(name, 0) };
}

const LATIN_PAIR = /^\p{Script=Latin}{2}$/u;
const CAMEL_PAIR = /^\p{Ll}\p{Lu}$/u;
const KATAKANA_PAIR = /^[ァ-ヺーｦ-ﾟ]{2}$/;
const JAPANESE_PAIR = /^(?:\p{Script=Han}{2}|[ぁ-ん]{2})$/u;

const pairAt = (text: string, at: number): string => text.slice(Math.max(at - 1, 0), at + 1);

/** Would a name that starts or ends at `at` be a piece of a longer word? Al is not in Also, but Acme is in AcmeCloud. */
function tearsLatin(text: string, at: number): boolean {
  return LATIN_PAIR.test(pairAt(text, at)) && !CAMEL_PAIR.test(pairAt(text, at));
}

/** Japanese has no spaces, so only a short name is doubted: リー is not in リーダー, nor 林 in 林業. */
function tearsJapanese(text: string, at: number, { how, length }: KnownName): boolean {
  if (KATAKANA_PAIR.test(pairAt(text, at))) return how !== "given" && length < 4;
  return length === 1 && JAPANESE_PAIR.test(pairAt(text, at));
}

/** After Mr Green, "green" is still a colour, though not in `#green-team` or `green.com`. A given name has no case. */
function isOrdinaryWord(text: string, start: number, end: number, { how }: KnownName): boolean {
  const isInHandle = /[#@/_]/.test(text.charAt(start - 1)) || /^(?:[/_@]|\.[a-z])/.test(text.slice(end, end + 2));
  return how !== "given" && /^[a-z ]+$/.test(text.slice(start, end)) && !isInHandle;
}

/** The names so far, indexed: a sheet may hold thousands, and each of its lines is searched for them. */
export class KnownNames {
  readonly all: KnownName[] = [];
  private readonly byDigest = new Map<string, KnownName[]>();
  private readonly lengthsByHint = new Map<number, Set<number>>();
  private readonly variables = new Set<string>();
  private readonly highest = new Map<Kind, number>();

  add(known: KnownName): void {
    const { kind, number, digest, hint, length } = known;
    this.all.push(known);
    if (!this.byDigest.get(digest)?.push(known)) this.byDigest.set(digest, [known]);
    if (length > 0) this.lengthsByHint.set(hint, (this.lengthsByHint.get(hint) ?? new Set<number>()).add(length));
    this.variables.add(`${kind} ${number}`);
    this.highest.set(kind, Math.max(number, this.highest.get(kind) ?? 0));
  }

  withDigest(digest: string): readonly KnownName[] {
    return this.byDigest.get(digest) ?? [];
  }

  hasNumber(kind: Kind, number: number): boolean {
    return this.variables.has(`${kind} ${number}`);
  }

  unused(kind: Kind): { kind: Kind; number: number } {
    return { kind, number: (this.highest.get(kind) ?? 0) + 1 };
  }

  /** Where the names stand with no marker. */
  mentionsIn(text: string): Mention[] {
    const mentions: Mention[] = [];
    for (let start = 0; start < text.length && this.lengthsByHint.size > 0; start += 1) {
      for (const length of this.lengthsByHint.get(hintAt(text, start)) ?? []) {
        const end = start + length;
        if (end > text.length || tearsLatin(text, start) || tearsLatin(text, end)) continue;
        const isWhole = (known: KnownName): boolean =>
          known.length > 0 &&
          !tearsJapanese(text, start, known) &&
          !tearsJapanese(text, end, known) &&
          !isOrdinaryWord(text, start, end, known);
        const known = this.withDigest(digestOfName(text.slice(start, end))).find(isWhole);
        if (known) mentions.push({ start, end, known });
      }
    }
    return mentions;
  }
}
