const HTTP_METHODS = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"] as const;

export interface HttpRequest {
  method: (typeof HTTP_METHODS)[number];
  /** As written: it may hold `$TARGET`. */
  url: string;
}

const TARGET = /\$TARGET(?!\w)|\$\{TARGET\}/g;

export function usesTarget(url: string): boolean {
  return url.search(TARGET) >= 0;
}

/** A target may be a host, a port or a whole address, so it is not escaped. */
export function withTarget(url: string, target: string): string {
  return url.replace(TARGET, () => target);
}

/** Reads `METHOD URL`, or a URL alone as a GET. */
export function readHttpRequest(text: string): HttpRequest | undefined {
  const words = text.trim().split(/\s+/);
  const [name = "", url = ""] = words.length === 1 ? ["GET", ...words] : words;
  const method = HTTP_METHODS.find((known) => known === name.normalize("NFKC").toUpperCase());
  if (!method || words.length > 2) return undefined;
  // `head $TARGET` and `$TARGET/check.sh` are commands.
  if (url.search(TARGET) === 0) return words[0] === method ? { method, url } : undefined;
  return /^https?:\/\/[^/]/i.test(url) && (usesTarget(url) || URL.canParse(url)) ? { method, url } : undefined;
}

/** Is it meant as a request, whether or not one can be made of it? */
export function startsAsRequest(text: string): boolean {
  const [first = ""] = text.trim().split(/\s/, 1);
  return HTTP_METHODS.some((method) => method === first) || /^https?:\/\//i.test(first);
}

export function describeRequest({ method, url }: HttpRequest): string {
  return `${method} ${url}`;
}
