export const LOCALES = ["en", "ja"] as const;
export type Locale = (typeof LOCALES)[number];

/** One topic's words. The Japanese table must have the English table's shape, so neither can fall behind. */
export type Messages<Table> = Readonly<Record<Locale, Table>>;

/** What went wrong, and what to do about it. */
export interface Advice {
  message: string;
  fix?: string;
}

export function localeOf(env: Readonly<Record<string, string | undefined>>): Locale {
  // Windows keeps its locale out of the environment. Asking for it is slow.
  const system = (): string => (env.OS === "Windows_NT" ? Intl.DateTimeFormat().resolvedOptions().locale : "");
  const locale = env.LC_ALL || env.LC_MESSAGES || env.LANG || system();
  return /^ja(?![a-z])/i.test(locale) ? "ja" : "en";
}

export function plural(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}
