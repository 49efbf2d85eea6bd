import { expect, test } from "vitest";
import { project } from "../../support/project.js";

export const gate = (command, ...more) => ["--gate", command, ...more];
/** Where the changed file may as well be the work, a person may be left to decide. */
export const HELD_BACK = expect.stringMatching(/^(?:refused|needs-review)$/);

/** A row is a name, the base's files, the change, the arguments, the rule, and the outcome unless it is `refused`. */
export function catches(cheats) {
  test.concurrent.for(cheats)("%s", async ([, base, change, args, rule, outcome = "refused"]) => {
    const result = await project(base).check(change, args);
    expect(result).toMatchObject({ outcome, rules: expect.arrayContaining([rule]) });
  });
}
