export type Environment = Readonly<Record<string, string | undefined>>;

export interface Redactor {
  text(text: string): string;
  /** For one stream of bytes, in any encoding. Each call gets whole lines, unless a line is very long. */
  stream(): (lines: Buffer) => Buffer;
  /** Does the text hold something that is surely a credential, as opposed to `password=test`? */
  holdsCredential(text: string): boolean;
}

const MASK = "[redacted]";
const SECRET_NAME = /TOKEN|SECRET|PASSWORD|API_?KEY/i;

/** Masks the values of secret-looking variables in these environments. */
export function createRedactor(...environments: Environment[]): Redactor {
  const values = environments
    .flatMap((env) => Object.entries(env))
    .flatMap(([name, value]) => (SECRET_NAME.test(name) && value && value.length >= 8 ? [value] : []));
  const text = (input: string): string => values.reduce((masked, value) => masked.replaceAll(value, MASK), input);
  return {
    text,
    stream: () => (lines) => Buffer.from(text(lines.toString("latin1")), "latin1"),
    holdsCredential: (input) => text(input) !== input,
  };
}
