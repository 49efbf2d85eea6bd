const wordSet = (words: string): ReadonlySet<string> => new Set(words.split(" "));

/** What stands where a secret could, and is none: a literal, a type, a setting. */
const PLAIN = wordSet(
  "true false null nil none undefined string number boolean object unknown required optional missing invalid " +
    "expired enabled disabled default include redacted hidden",
);

/** What people write in place of a real secret. Output is full of these words. */
const STOCK = wordSet(
  "password passwd secret token key api access auth jwt my your the here change me changeme changeit test testing " +
    "dev development production staging local localhost dummy fake mock sample example placeholder admin root user " +
    "postgres postgresql mysql mariadb mongodb redis rabbitmq minioadmin elastic database keychain",
);

export const isPlainWord = (value: string): boolean => PLAIN.has(value.toLowerCase());
export const isStockWord = (value: string): boolean => STOCK.has(value.toLowerCase());

/** The first part must read like a name, since a base64 secret may start with a slash too. */
export function isPath(value: string): boolean {
  return /^(?:(?:~|\.\.?)[\\/]|[A-Za-z]:[\\/]|\/[A-Za-z.][a-z_.-]{1,30}(?:\/[^+=]*$|$))/.test(value);
}

/** Names and words seldom mix letters with digits. */
export function looksRandom(value: string, shortest: number): boolean {
  return value.length >= shortest && /\d/.test(value) && /[A-Za-z]/.test(value);
}
