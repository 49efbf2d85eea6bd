import { symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { redactorFor } from "../../src/proof/redactor.ts";
import { secretsInFile } from "../../src/system/secrets/in-files.ts";
import { scratch } from "../support/scratch.js";

const [WORDS, RANDOM] = ["correct-horse-battery", ["Vb7Qw2", "Ny5Kd9", "Hs4Xe8"].join("")];
const carrying = (root, ...carry) => redactorFor({ root, env: {}, lang: "en" }, { carry });

test.each([
  ["local.conf", `export DB_PASSWORD="${WORDS}" # mine\r\n`, WORDS],
  [".env", `STRIPE=${RANDOM}\n`, RANDOM],
  [".env", `DATABASE_URL=postgres://app:${WORDS}@db/app\n`, WORDS],
  ["settings.json", JSON.stringify({ a: 1, db: { user: "app", password: WORDS }, b: "c" }), WORDS],
  ["settings.json", JSON.stringify({ apiKeys: [RANDOM] }), RANDOM],
  ["local.yaml", `db:\n  password: ${WORDS} # mine\n`, WORDS],
  ["local.yaml", `api_token: >-\n  ${WORDS}\n`, WORDS],
  ["local.toml", `[db]\npassword = 'two words and more'\n`, "two words and more"],
  ["local.ini", `[default]\naws_secret_access_key = ${WORDS}\n`, WORDS],
  ["local.properties", `spring.datasource.password=${WORDS}\n`, WORDS],
  ["settings.xml", `<server><id>a</id><password>${WORDS}</password></server>`, WORDS],
  ["web.config", `<add key="ApiKey" value="${WORDS}" />`, WORDS],
  ["config.php", `<?php define('DB_PASSWORD', '${WORDS}');`, WORDS],
  ["local.py", `SECRET_KEY = "${WORDS}"\n`, WORDS],
  [".npmrc", `//registry.example.com/:_authToken=${WORDS}\n`, WORDS],
  [".netrc", `machine example.com login app password ${WORDS}\n`, WORDS],
  [".pgpass", `db:5432:app:app:${WORDS}\n`, WORDS],
  ["db", `${WORDS}\n`, WORDS],
  ["passphrase.txt", "two words and more\n", "two words and more"],
  ["local.env", Buffer.from(`\ufeffDB_PASSWORD=${WORDS}\r\n`, "utf16le"), WORDS],
  ["local.env", Buffer.from(`# caf\xe9\nDB_PASSWORD=${WORDS}\n`, "latin1"), WORDS],
  ["local.env", Buffer.from(`DB_PASSWORD=caf\xe9s-${WORDS}\n`, "latin1"), `caf\xe9s-${WORDS}`],
])("the secret in %s is masked, and may not be committed (%#)", (name, content, secret) => {
  const redactor = carrying(scratch({ [`config/deep/${name}`]: content }), "config");
  expect(redactor.text(`saw ${secret} here`)).toBe("saw [redacted] here");
  expect(redactor.findKnown(secret)[0]?.[0]).toBe(0);
});

test.each([
  [".env", "API_URL=https://api.example.com/v1\n", "https://api.example.com/v1"],
  [".env", "SERVICE_NAME=checkout-service-2\nREGION=ap-northeast-1\n", "checkout-service-2 ap-northeast-1"],
  [".env", `CLIENT_ID=${RANDOM}\nPORT=80\n`, RANDOM],
  [".env", "API_KEY=${SHARED_API_KEY}\nPORT=80\n", "${SHARED_API_KEY}"],
  ["local.js", "module.exports = { password: process.env.DB_PASSWORD };\n", "process.env.DB_PASSWORD"],
  ["ids.json", '["0b9f6c1e-52a7-4d38-9e41-7c3f5a8d2b60"]', "0b9f6c1e-52a7-4d38-9e41-7c3f5a8d2b60"],
  [".node-version", "20.17.0-nightly\n", "20.17.0-nightly"],
  ["node_modules/a/index.js", `const password = "${WORDS}";`, WORDS],
])("the plain setting in %s stays readable (%#)", (name, content, value) => {
  const redactor = carrying(scratch({ [`config/${name}`]: content }), "config");
  expect([redactor.text(value), redactor.findKnown(value)]).toEqual([value, []]);
});

test.each([
  ["base64", (text) => Buffer.from(text).toString("base64")],
  ["UTF-16", (text) => Buffer.from(text, "utf16le").toString("latin1")],
  ["big-endian UTF-16", (text) => Buffer.from(text, "utf16le").swap16().toString("latin1")],
])("a secret is found in %s, wherever it starts", (_, encode) => {
  const { findKnown } = carrying(scratch({ ".env": `API_KEY=${WORDS}` }), ".env");
  for (const before of ["", "a", "ab", "user:"]) expect(findKnown(encode(`${before}${WORDS}\n`))).toHaveLength(1);
});

test("links are followed, also out of the checkout and in a circle", () => {
  const [root, elsewhere] = [scratch({ "config/keep": "" }), scratch({ real: `DB_PASSWORD=${WORDS}\n` })];
  symlinkSync(join(elsewhere, "real"), join(root, "config", "linked"));
  symlinkSync("..", join(root, "config", "up"));
  symlinkSync("nowhere", join(root, "config", "dead"));
  expect(carrying(root, "config").text(WORDS)).toBe("[redacted]");
});

test("a secret is found among any other lines", () => {
  const lines = fc.array(fc.string({ unit: fc.constantFrom(..."a=:\"'<> #\\{[|-1") }), { maxLength: 5 });
  const property = fc.property(lines, lines, (before, after) => {
    const text = [...before, `db_password = "${WORDS}"`, ...after].join("\n");
    expect(secretsInFile("local", text).flatMap(({ sure }) => sure)).toContain(WORDS);
  });
  fc.assert(property, { seed: 17, numRuns: 300 });
});
