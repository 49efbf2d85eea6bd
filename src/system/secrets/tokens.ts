import { type SecretSpan, searcher } from "./spans.ts";

const ALNUM = "[A-Za-z0-9]";
const URL64 = "[\\w-]";
const BASE64 = "[A-Za-z0-9+/=]";
const SLASH = "\\\\{0,3}/";

/**
 * A pattern for at least so many characters of a kind. Written this way, V8 keeps no stack entry for each character.
 */
const run = (kind: string, least: number): string => `${kind}{${least}}${kind}*`;

interface Format {
  /** The prefixes, separated by spaces. */
  prefixes: string;
  rest: string;
  /** For a prefix that could also end a word or sit in base64: what must not come before it. */
  notAfter?: string;
}

const FORMATS: Readonly<Record<string, Format>> = {
  github: { prefixes: "ghp_ gho_ ghu_ ghs_ ghr_", rest: run(ALNUM, 30) },
  githubFineGrained: { prefixes: "github_pat_", rest: run("\\w", 40) },
  gitlab: { prefixes: "glpat- glptt- gldt- glrt- glcbt- gloas-", rest: `${run(URL64, 20)}(?:\\.\\w{2}\\.\\w{9})?` },
  anthropic: { prefixes: "sk-ant-", rest: run(URL64, 16) },
  openai: { prefixes: "sk-proj- sk-svcacct- sk-admin- sk-or-v1-", rest: run(URL64, 20), notAfter: ALNUM },
  openaiLegacy: { prefixes: "sk-", rest: run(ALNUM, 20), notAfter: ALNUM },
  googleKey: { prefixes: "AIza", rest: run(URL64, 35), notAfter: ALNUM },
  googleOauth: { prefixes: "ya29. GOCSPX-", rest: run(URL64, 24) },
  aws: { prefixes: "AKIA ASIA", rest: `[A-Z0-9]{16}(?!${ALNUM})`, notAfter: ALNUM },
  slack: { prefixes: "xoxa- xoxb- xoxe- xoxo- xoxp- xoxr- xoxs- xapp-", rest: `\\d${run(URL64, 9)}` },
  slackWebhook: {
    prefixes: "hooks.slack.com",
    rest: ["", "services", "T\\w{1,40}", "B\\w{1,40}", run(ALNUM, 8)].join(SLASH),
  },
  npm: { prefixes: "npm_", rest: run(ALNUM, 36) },
  pypi: { prefixes: "pypi-AgE", rest: run(URL64, 50) },
  stripe: { prefixes: "sk_live_ sk_test_ rk_live_ rk_test_ whsec_", rest: run(ALNUM, 16), notAfter: ALNUM },
  jwt: { prefixes: "eyJ", rest: `${run(URL64, 8)}\\.ey${run(URL64, 8)}\\.${URL64}*`, notAfter: URL64 },
  sendgrid: { prefixes: "SG.", rest: `${URL64}{22}\\.${run(URL64, 43)}`, notAfter: ALNUM },
  shopify: { prefixes: "shpat_ shpca_ shppa_ shpss_", rest: run(ALNUM, 32) },
  huggingFace: { prefixes: "hf_", rest: run(ALNUM, 34), notAfter: ALNUM },
  groqAndXai: { prefixes: "gsk_ xai-", rest: run(ALNUM, 48) },
  linear: { prefixes: "lin_api_", rest: run(ALNUM, 32) },
  notion: { prefixes: "ntn_", rest: `\\d{11}${run(ALNUM, 30)}` },
  grafanaCloud: { prefixes: "glc_", rest: run(BASE64, 32) },
  grafanaAccount: { prefixes: "glsa_", rest: `${ALNUM}{32}_${run(ALNUM, 8)}` },
  onePassword: { prefixes: "ops_ey", rest: run(BASE64, 100) },
  vault: { prefixes: "hvs. hvb. hvr.", rest: run(URL64, 90) },
  vercel: { prefixes: "vcp_ vci_ vca_ vcr_ vck_", rest: run(ALNUM, 20), notAfter: ALNUM },
  databricks: { prefixes: "dapi", rest: run("[0-9a-fA-F]", 32), notAfter: ALNUM },
  docker: { prefixes: "dckr_pat_", rest: run(URL64, 27) },
  figma: { prefixes: "figd_", rest: run(URL64, 40) },
  digitalOcean: { prefixes: "dop_v1_ doo_v1_ dor_v1_", rest: run("[0-9a-f]", 64) },
};

/** These end in a letter or digit, and still part two words: JSON and URL escapes, and colour codes. */
const SEPARATOR = "\\\\[nrt]|\\\\u[0-9a-fA-F]{4}|%[0-9A-F]{2}|\\[[0-9;]{0,16}m";

function patternOf({ prefixes, rest, notAfter }: Format): string {
  const prefix = `(?:${prefixes.replaceAll(".", "\\.").replaceAll(" ", "|")})`;
  return `${prefix}${notAfter ? `(?<=(?:(?<!${notAfter})|${SEPARATOR})${prefix})` : ""}${rest}`;
}

const search = searcher(
  Object.values(FORMATS).flatMap(({ prefixes }) => prefixes.split(" ")),
  new RegExp(Object.values(FORMATS).map(patternOf).join("|"), "y"),
);

/** Credentials that their issuer's prefix gives away. */
export function findTokens(text: string): SecretSpan[] {
  return search(text, (match) => [match.index, match.index + match[0].length]);
}
