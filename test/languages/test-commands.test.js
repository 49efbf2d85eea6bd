import { expect, test } from "vitest";
import { parseGoTest } from "../../src/languages/go/command.ts";
import { optionValue, parseCargoTest } from "../../src/languages/rust/cargo/command.ts";

test.each(["bench", "run", "skip", "tags", "count"])("the value of go test's -%s is no package", (flag) => {
  expect(parseGoTest(["test", `-${flag}`, "value", "./..."])).toMatchObject({
    packages: ["./..."],
    flags: [{ name: flag, value: "value" }],
  });
});

test.each(["--bench", "--bin", "--example", "--test", "-p"])("cargo test's %s takes the next word", (flag) => {
  expect(optionValue(parseCargoTest(["test", flag, "value"]), flag)).toBe("value");
});
