import { expect, test } from "vitest";
import { PLAN, READY, REQUEST } from "../../test/features/qualify/support.js";
import { project } from "../../test/support/project.js";
import { onTerminal } from "./terminal.js";

test("qualify asks which issue, then four questions, and prints the rest", async () => {
  const vague = ["The UX improves", "It all works", "The menu is intuitive", "The API is scalable", "TBD"];
  const repo = project({ "issue.md": READY.replace("The total file holds `5`", vague.join("\n- ")) });
  const terminal = onTerminal(repo, ["qualify"]);
  await terminal.shows(/Which issue/);
  terminal.type("issue.md\r");
  await terminal.shows(/needs-fix.*tell that "The UX improves".*Leave it/s);
  terminal.type("\r");
  await terminal.shows(/observed.*Enter.*›/s);
  terminal.type("Checkout takes 2 clicks\r");
  for (const text of vague.slice(1, 4)) {
    await terminal.shows(new RegExp(`tell that "${text}".*Leave it`, "s"));
    terminal.type("3\r");
  }
  expect(await terminal.exited).toBe(1);
  expect(terminal.text()).toMatch(/Questions\s+How will someone tell that "TBD".*\+ Checkout takes 2 clicks/s);
});

test("run offers to draft a missing Plan, and shows it at the yes", async () => {
  const repo = project({ "issue.md": REQUEST });
  const agent = repo.agent(`if [ $TURN = 1 ]; then cat <<'END'\n${PLAN}END\nelse echo 5 > total.txt; fi`);
  const declined = onTerminal(repo, ["run", "issue.md", "--agent-cmd", agent]);
  await declined.shows(/draft one\?.*no/s);
  declined.type("2\r");
  expect([await declined.exited, repo.turns()]).toEqual([1, 0]);
  expect(declined.text()).toContain("not-ready");

  const terminal = onTerminal(repo, ["run", "issue.md", "--agent-cmd", agent]);
  await terminal.shows(/draft one\?.*no/s);
  terminal.type("\r");
  await terminal.shows(/### U-001 Total.*Run these commands\?.*no/s);
  expect(repo.turns()).toBe(1);
  terminal.type("\r");
  expect(await terminal.exited).toBe(0);
});
