import { createHash, generateKeyPairSync } from "node:crypto";
import { lintSource } from "@secretlint/core";
import { rules } from "@secretlint/secretlint-rule-preset-recommend";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { createRedactor } from "../../src/system/redact.ts";

const SEEDED = { seed: 4, numRuns: 300 };
const { text, stream, holdsCredential } = createRedactor();

// Every credential here is made at run time, so that no scanner finds one in the repository.
const LETTERS = "aBcDeFgHiJkLmNoPqRsTuVwXyZ";
const noise = (length, alphabet = `${LETTERS}0123456789`) =>
  [...createHash("shake256", { outputLength: length }).update(alphabet).digest()]
    .map((byte) => alphabet[byte % alphabet.length])
    .join("");
const base64url = (json) => Buffer.from(JSON.stringify(json)).toString("base64url");
const url = (scheme, userInfo) => `${scheme}://${userInfo}@db.internal.test/app`;

const KNOWN_TO_SECRETLINT = {
  github: `ghp_${noise(36)}`,
  gitlab: `glpat-${noise(20)}`,
  anthropic: `sk-ant-api03-${noise(93)}AA`,
  openai: `sk-proj-${noise(74)}${btoa("OpenAI")}${noise(74)}`,
  slack: `xoxb-${noise(12, "123")}-${noise(24)}`,
  npm: `npm_${noise(36)}`,
  groq: `gsk_${noise(52)}`,
  huggingface: `hf_${noise(34, LETTERS)}`,
  linear: `lin_api_${noise(40)}`,
  notion: `ntn_${noise(11, "123")}${noise(35)}`,
  sendgrid: `SG.${noise(22)}.${noise(43)}`,
  shopify: `shpat_${noise(32)}`,
  grafana: `glsa_${noise(32)}_${noise(8, "ab12")}`,
  "1password": `ops_${btoa(JSON.stringify({ key: noise(102) }))}`,
  "hashicorp-vault": `hvs.${noise(95)}`,
  vercel: `vcp_${noise(40)}`,
  databricks: `dapi${noise(32, "ab12")}`,
  docker: `dckr_pat_${noise(27)}`,
  figma: `figd_${noise(40)}`,
};
const TOKENS = [
  ...Object.values(KNOWN_TO_SECRETLINT),
  `github_pat_${noise(22)}_${noise(59)}`,
  `AKIA${noise(16, "ABC234")}`,
  `AIza${noise(35)}`,
  `sk_live_${noise(24)}`,
  `sk-${noise(48)}`,
  `${base64url({ alg: "HS256" })}.${base64url({ sub: "someone" })}.${noise(43)}`,
];
const pem = (type, options) =>
  generateKeyPairSync(type, options).privateKey.export({ type: "pkcs8", format: "pem" }).toString();
const KEYS = [pem("rsa", { modulusLength: 1024 }), pem("ec", { namedCurve: "P-256" }), pem("ed25519")];
const bodyOf = (key) => key.trim().split("\n").slice(1, -1);

describe("tokens", () => {
  test("nothing that a rule of secretlint finds is left", async () => {
    const used = rules.filter((rule) => !/filter-comments|gcp/.test(rule.meta.id));
    const config = { rules: used.map((rule) => ({ id: rule.meta.id, rule })) };
    const lint = async (content) =>
      (await lintSource({ source: { content, filePath: "a.log", contentType: "text" }, options: { config } })).messages;
    const others = [url("https", `me:${noise(12)}`), url("postgres", `me:${noise(12)}`), KEYS[0]];
    const content = [...Object.values(KNOWN_TO_SECRETLINT), ...others, `AWS_SECRET_ACCESS_KEY=${noise(40)}`].join("\n");
    const found = await lint(content);
    expect(new Set(found.map((message) => message.ruleId))).toEqual(new Set(config.rules.map((rule) => rule.id)));
    for (const { range } of found) expect(text(content)).not.toContain(content.slice(...range));
  });

  test.each(["_", "is (_)", '{"log":"a\\n_\\n"}', "\u001b[31m_\u001b[0m", "?a%3D_&b", "鍵は_です"])(
    "in %j",
    (frame) => {
      for (const token of TOKENS) {
        expect(text(frame.replace("_", token))).toBe(frame.replace("_", "[redacted]"));
        expect(holdsCredential(frame.replace("_", token))).toBe(true);
      }
    },
  );
});

describe("private keys", () => {
  test.each([
    ["as it is", (key) => key],
    ["with CRLF", (key) => key.replaceAll("\n", "\r\n")],
    ["in a diff", (key) => key.replace(/^/gm, "+  ")],
    ["on one line", (key) => key.replaceAll("\n", " ")],
    ["in code", (key) => key.replace(/^.+$/gm, '  "$&\\n" +')],
    ["as JSON", (key) => JSON.stringify({ key })],
    ["as JSON in JSON", (key) => JSON.stringify(JSON.stringify({ key: key.replaceAll("\n", "\r\n") }))],
  ])("%s, whole or line by line", (_name, written) => {
    for (const key of KEYS) {
      const input = `${written(key)}\nafter ${noise(50)}\n`;
      const redact = stream();
      const streamed = input.split(/(?<=\n)/).map((line) => redact(Buffer.from(line)));
      expect(streamed.join("")).toBe(text(input));
      for (const line of bodyOf(key)) expect(text(input)).not.toContain(line);
      expect(text(input)).toContain(`after ${noise(50)}`);
      expect([holdsCredential(input), holdsCredential(text(input))]).toEqual([true, false]);
    }
  });

  test("a marker alone hides nothing", () => {
    const code = `if (line === "${KEYS[0].split("\n")[0]}") {\n${"  go();\n".repeat(9)}${noise(64)}\n`;
    expect([text(code), holdsCredential(code)]).toEqual([code, false]);
  });
});

const SURROUNDINGS = [
  "password=_",
  "export DB_PASSWORD='_'",
  "?api_key=_&page=2",
  "password: _",
  "aws_secret_access_key = _",
  '{"clientSecret": "_", "n": 1}',
  '{"out":"{\\"access_token\\":\\"_\\"}"}',
  "run --token _ now",
  "//registry.test/:_authToken=_",
  "Authorization: Bearer _",
  '"authorization": "Basic _"',
  url("https", "me:_"),
  url("redis", ":_"),
].map((frame) => (secret) => frame.replace(/(?<![a-zA-Z])_(?![a-zA-Z])/, secret));

test("a secret is known by its surroundings, which do not make it a sure one", () => {
  for (const around of SURROUNDINGS) {
    expect(text(around(noise(24)))).toBe(around("[redacted]"));
    expect(holdsCredential(around(noise(24)))).toBe(false);
  }
  expect(text("password=test")).toBe("password=[redacted]");
});

const ORDINARY = [
  "const token = next();",
  "password: string;",
  "token: Uint8Array",
  "secret = base64.decode(input)",
  "login(user=user, password=password, token=self.token, secret=given)",
  "{ previousToken: previousToken2 }",
  'if (password === "") throw new Error("password: too short");',
  'errors: { password: "Password is required" }',
  "PASSWORD=$DB_PASSWORD TOKEN=${{ secrets.TOKEN }} SECRET=/run/secrets/app",
  "SyntaxError: Unexpected token: 'identifier'",
  '{"input_tokens":123456789,"token":12345678,"text":"password=","next":"a"}',
  "Authorization: Bearer ${token}, or Basic authentication",
  "ssh://git@host.test/app http://localhost:3000/@scope/name",
  "task-0123456789abcdefghijklmnop sk-fading-circle-with-a-long-name",
  `commit ${createHash("sha1").digest("hex")} sha256:${createHash("sha256").digest("hex")}`,
  `"integrity": "sha512-${createHash("sha512").digest("base64")}"`,
];

test.each(ORDINARY)("leaves %s", (line) => {
  expect([text(line), holdsCredential(line)]).toEqual([line, false]);
});

describe("values of variables", () => {
  test("are masked in every spelling", () => {
    const value = `a"b\\c/d&é 鍵 ${noise(6)}`;
    const redactor = createRedactor({ HOME: "/home/me", dbPassword: value });
    for (const spell of [String, JSON.stringify, (raw) => JSON.stringify(JSON.stringify(raw)), encodeURIComponent]) {
      const expected = spell("MASK").replace("MASK", "[redacted]");
      expect(redactor.text(spell(value))).toBe(expected);
      expect(
        redactor
          .stream()(Buffer.from(spell(value)))
          .toString(),
      ).toBe(expected);
      expect(redactor.holdsCredential(spell(value))).toBe(true);
    }
  });

  test.each([
    ["PGPASSWORD", "hunter2", true],
    ["STRIPE_KEY", noise(20), true],
    ["AWS_SECRET_ACCESS_KEY", `/${noise(39)}`, true],
    ["GOOGLE_APPLICATION_CREDENTIALS", "/home/me/key.json", false],
    ["TOKEN_FILE", "secrets/token.txt", false],
    ["USE_AUTH", "disabled", false],
    ["DB_PASSWORD", "postgres", false],
    ["SECRET", "abc", false],
    ["MAX_THINKING_TOKENS", "10000000000", false],
    ["GIT_AUTHOR_NAME", "Someone Else", false],
    ["GIT_CONFIG_KEY_0", "core.hooksPath", false],
  ])("%s=%s is masked: %s", (name, value, isMasked) => {
    expect(createRedactor({ [name]: value }).text(`saw ${value}`)).toBe(`saw ${isMasked ? "[redacted]" : value}`);
  });

  test("overlapping values, a URL's password and a stand-in", () => {
    const env = {
      A_TOKEN: "abcd1234efgh",
      B_TOKEN: "1234efgh5678",
      DB: url("mysql", "me:zyx98765"),
      JWT_SECRET: "test-secret",
    };
    const redactor = createRedactor(env);
    expect(redactor.text("abcd1234efgh5678 zyx98765 test-secret")).toBe("[redacted] [redacted] [redacted]");
    expect(redactor.holdsCredential('sign("test-secret")')).toBe(false);
  });
});

describe("for any input", () => {
  const pieces = [...TOKENS, ...KEYS, ...ORDINARY, ...SURROUNDINGS.map((around) => around(noise(12)))];
  const bits = [
    "\n",
    " ",
    '"',
    "'",
    "\\",
    "=",
    ":",
    "@",
    "://",
    "password",
    "token",
    "Bearer ",
    "a1b2c3d4",
    "[redacted]",
  ];
  const mixture = fc.array(fc.oneof(fc.constantFrom(...pieces), fc.constantFrom(...bits))).map((all) => all.join(""));

  test("redacting twice changes nothing more", () => {
    fc.assert(
      fc.property(mixture, (input) => text(text(input)) === text(input)),
      SEEDED,
    );
  });

  test("JSON stays JSON", () => {
    fc.assert(
      fc.property(mixture, mixture, (a, b) => "b" in JSON.parse(text(JSON.stringify({ a, b })))),
      SEEDED,
    );
  });

  test("the bytes around a secret stay as they are", () => {
    const property = fc.property(fc.uint8Array(), fc.uint8Array(), (before, after) => {
      const around = (middle) => Buffer.concat([before, Buffer.from(` ${middle} `), after]);
      return stream()(around(TOKENS[0])).equals(around("[redacted]"));
    });
    fc.assert(property, SEEDED);
  });

  // Work that grew with the square of the line's length would never end.
  test.each(["a", "token=", "token:", 'password="', "-eyJ", "sk-", "://a:", "bearer ", "\\"])(
    "a 4 MB line of %j",
    (piece) => {
      const line = Buffer.concat([
        Buffer.from(KEYS[0].split("\n")[0]),
        Buffer.alloc(4 << 20, piece),
        Buffer.from(` ${TOKENS[0]}`),
      ]);
      expect(stream()(line).includes(TOKENS[0])).toBe(false);
    },
  );
});
