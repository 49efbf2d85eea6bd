/** A task whose gate passes once `<name>.txt` says done. */
export const fileTask = (id, name, more = {}) => ({
  id,
  subject: `Task ${id}: Write ${name}`,
  files: [`${name}.txt`],
  verifyCommand: `grep -q done ${name}.txt`,
  acceptanceCriteria: [`\`${name}.txt\` contains "done"`],
  ...more,
});

/** A user gate with no files. */
export const gateTask = (id, verifyCommand, more = {}) => ({
  id,
  subject: `Task ${id}: Check it`,
  userGate: true,
  verifyCommand,
  acceptanceCriteria: ["The check exits 0"],
  ...more,
});

/** Both files of a plan. */
export function planFiles(tasks) {
  const entries = tasks.map(({ id, subject, status = "pending", blockedBy, ...metadata }) => ({
    id,
    subject,
    status,
    blockedBy,
    description: `**Goal:** The goal of ${id}.\n\n\`\`\`json:metadata\n${JSON.stringify(metadata)}\n\`\`\``,
  }));
  const sections = entries.map(({ subject, description }) => `## ${subject}\n\n${description}\n`);
  return {
    "plan.md": `# Three files\n\n**Goal:** Have them all.\n\n## Global Constraints\n\n- No tabs.\n\n${sections.join("\n")}`,
    "plan.md.tasks.json": `${JSON.stringify({ planPath: "plan.md", tasks: entries, lastUpdated: "never" }, null, 2)}\n`,
  };
}

/** An agent that does the task that its prompt is about, unless `skip` names its file. */
export const doesTheTask = (skip = "") =>
  `name=$(sed -n 's/^grep -q done \\([a-z]*\\).txt.*/\\1/p' "$HOME/prompt-$TURN" | head -n 1)
if [ "$name" = "${skip}" ] && [ ! -e "$HOME/able" ]; then echo half > $name.txt; else echo done > $name.txt; fi`;

export const statusesAt = (repo, commit) =>
  JSON.parse(repo.sh(`git show '${commit}:plan.md.tasks.json'`)).tasks.map(({ status }) => status);
export const outcomesOf = ({ tasks }) => tasks.map(({ outcome }) => outcome);

/** A task with two criteria, whose command is the project's own and so shows neither. */
export const testedTask = (id, name, more = {}) => ({
  id,
  subject: `Task ${id}: Read ${name}`,
  files: ["src/minutes.js", "test/minutes.test.js"],
  acceptanceCriteria: [`A duration in ${name} is turned into minutes`, `The settings page offers ${name}`],
  ...more,
});
