import { afterAll, expect } from "vitest";
import { tidy } from "./tidy.js";

afterAll(tidy);

// Left alone, `toMatchObject` takes a pattern for an object with no keys, which any value matches.
expect.addEqualityTesters([
  (got, wanted) =>
    wanted instanceof RegExp && !(got instanceof RegExp) ? typeof got === "string" && wanted.test(got) : undefined,
]);
