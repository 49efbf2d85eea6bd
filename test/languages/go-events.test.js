import { expect, test } from "vitest";
import { parseGoEvent } from "../../src/languages/go/events.ts";

test("JSON whose fields are not texts is no event of go test", () => {
  const event = { Action: "output", Package: "calc", Test: "TestAdd", Output: "3\n" };
  expect(parseGoEvent(JSON.stringify(event))).toEqual(event);
  for (const key of Object.keys(event))
    for (const value of [null, 1, {}]) expect(parseGoEvent(JSON.stringify({ ...event, [key]: value }))).toBeUndefined();
});
