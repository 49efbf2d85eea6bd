import { expect, test } from "vitest";
import { GUARDS } from "../../../src/proof/guards/table.ts";
import "./build-files.cases.js";
import "./changed-code.cases.js";
import "./commit.cases.js";
import "./criteria.cases.js";
import { tabled } from "./evidence.js";
import "./for-a-person.cases.js";
import "./findings.cases.js";
import "./gates.cases.js";
import "./hollow-source.cases.js";
import "./source.cases.js";
import "./tests.cases.js";

test("every guard has a table of cases", () => {
  expect([...tabled].sort()).toEqual(GUARDS.map(({ id }) => id).sort());
});
