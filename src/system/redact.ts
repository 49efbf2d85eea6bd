// The patterns are our own. secretlint cannot serve a stream: it is asynchronous, reads about 30 MB/s, and knows
// neither bearer headers nor assignments. The tests use it as the measure of which token formats must be known.
import { findAssignments, findHeaders, findUrlCredentials } from "./secrets/assignments.ts";
import { KeyFinder } from "./secrets/private-keys.ts";
import { masked, type SecretSpan } from "./secrets/spans.ts";
import { findTokens } from "./secrets/tokens.ts";
import { type Secrets, secretsOfVariables, valueFinder } from "./secrets/values.ts";

export type Environment = Readonly<Record<string, string | undefined>>;

export interface Redactor {
  text(text: string): string;
  /** For one stream of bytes, in any encoding. Each call gets whole lines, unless a line is very long. */
  stream(): (lines: Buffer) => Buffer;
  /** Does the text hold something that is surely a credential, as opposed to `password=test`? */
  holdsCredential(text: string): boolean;
  /** Where the text holds the very value of a secret that is too long to be there by chance. */
  findKnown(text: string): SecretSpan[];
}

const FINDERS = [findTokens, findAssignments, findHeaders, findUrlCredentials];
/** A mask can give its neighbour the boundary that it lacked, so the search is repeated. */
const MOST_PASSES = 8;

const SHORTEST_UNMISTAKABLE = 12;

/** Tokens with a well-known prefix, and the bodies of private keys. */
export function findByForm(text: string): SecretSpan[] {
  return findTokens(text).concat(new KeyFinder().find(text));
}

/** Masks credentials by their form, the values of the secret-looking variables of `env`, and these further secrets. */
export function createRedactor(env: Environment = {}, further: readonly Secrets[] = []): Redactor {
  const secrets = [secretsOfVariables(Object.entries(env)), ...further];
  const sure = secrets.flatMap((some) => some.sure);
  const [findAll, findSure] = [valueFinder(secrets.flatMap((some) => some.all)), valueFinder(sure)];
  const find = (text: string): SecretSpan[] => findAll(text).concat(...FINDERS.map((finder) => finder(text)));

  function redact(input: string, keys: KeyFinder): string {
    let text = input;
    let spans = keys.find(text).concat(find(text));
    for (let pass = 0; pass < MOST_PASSES && spans.length > 0; pass += 1) {
      text = masked(text, spans);
      spans = find(text);
    }
    return text;
  }

  return {
    text: (text) => redact(text, new KeyFinder()),
    stream() {
      const keys = new KeyFinder();
      return (lines) => {
        // Latin-1 maps each byte to one character and back.
        const text = lines.toString("latin1");
        const clean = redact(text, keys);
        return clean === text ? lines : Buffer.from(clean, "latin1");
      };
    },
    holdsCredential: (text) => findSure(text).length + findByForm(text).length > 0,
    findKnown: valueFinder(sure.filter(({ length }) => length >= SHORTEST_UNMISTAKABLE)),
  };
}

/** A copy of a JSON value with its strings masked, but for those under a key that `isSpared`. */
export function redactedJson<Value>(value: Value, redactor: Redactor, isSpared?: (key: string) => boolean): Value {
  return JSON.parse(JSON.stringify(value), (key, part) =>
    typeof part === "string" && !isSpared?.(key) ? redactor.text(part) : part,
  );
}
