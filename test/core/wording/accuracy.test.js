import { expect, test } from "vitest";
import { checkWording } from "../../../src/core/wording/check.ts";
import { labelled } from "./labelled.js";

test.each(["en", "ja"])("precision and recall for unverifiable hold in %s", (lang) => {
  const rows = labelled.filter((row) => row.lang === lang);
  const flagged = rows.filter(({ text }) => !checkWording(text).verifiable);
  const vague = rows.filter(({ verifiable }) => !verifiable);
  const found = flagged.filter(({ verifiable }) => !verifiable);
  const texts = (list) => list.map(({ text }) => text).join("\n");

  expect(rows.length).toBeGreaterThanOrEqual(200);
  const falseAlarms = texts(flagged.filter((row) => !found.includes(row)));
  expect(found.length / flagged.length, `false alarms:\n${falseAlarms}\n`).toBeGreaterThanOrEqual(0.98);
  const missed = texts(vague.filter((row) => !found.includes(row)));
  expect(found.length / vague.length, `missed:\n${missed}\n`).toBeGreaterThanOrEqual(0.93);
});
