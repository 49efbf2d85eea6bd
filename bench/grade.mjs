import { execFileSync, spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { BIN, EMPTY_NODE, median, peer, repository, timesOf } from "./measure.mjs";

/** @type {(n: number) => string} */
const pathOf = (n) => `docs/area-${Math.floor(n / 100)}/page-${n}.md`;

/**
 * About 1.5 KB, with all that the rules look at. One in ten has faults, one in ten has criteria, and one in five is
 * partly Japanese. Only those with faults give markdownlint anything to print.
 * @param {number} n
 * @returns {string}
 */
function page(n) {
  const next = `page-${n - (n % 100) + ((n + 1) % 100)}.md`;
  const criteria = `\n## Acceptance criteria\n\n- \`deploy ${n}\` exits 0\n- The status page shows version ${n}\n`;
  return `# Deploying service ${n}

Service ${n} takes orders from the queue and writes them to the ledger. This page
says how a release reaches it, and how to take one back. Read the
[next page](${next}#steps) for the service that depends on it.

## Before you start

- You can sign in to the **staging** and *production* clusters.
- The release has a tag, and its [checks](https://example.com/${n}) are green.
- Nobody else is deploying: see [Rolling back](#rolling-back).

## Steps

1. Announce the release in the operations channel.
2. Run the script below, and wait until it prints \`ready\`.
3. Watch the error rate for ten minutes.

\`\`\`sh
./deploy --service ${n} --tag "$TAG"
./status --service ${n} --wait 600
\`\`\`

| Setting | Default | Meaning |
| --- | --- | --- |
| \`replicas\` | 3 | How many copies run at once. |
| \`timeout\` | 30 | Seconds before a request is dropped. |
| \`retries\` | 2 | Further tries after a dropped request. |

## Rolling back

> A rollback keeps the data. It does not undo a migration.

Run the script again with the last good tag. The old copies are kept for a day,
so this takes less than a minute. Then open an incident, and attach the output
of the status command to it, so that the cause can be found later.
${n % 5 === 0 ? "\n切り戻しの後は、エラー率が元に戻ったことを確認し、運用チャンネルで報告する。\n" : ""}${n % 10 === 1 ? criteria : ""}${n % 10 === 2 ? "\n#### Contacts\n\nTODO: see [the rota](rota.md).\n" : ""}`;
}

/**
 * @param {number} count
 * @param {(n: number) => string} text
 * @returns {Record<string, string>}
 */
function pages(count, text = page) {
  return Object.fromEntries(Array.from({ length: count }, (_, n) => [pathOf(n), text(n)]));
}

/**
 * @param {string[]} args
 * @param {import("./measure.mjs").Place} place
 * @returns {{ verdict: string | null, stale: boolean | null }[]}
 */
function grade(args, place) {
  const options = { ...place, maxBuffer: 2 ** 28 };
  return JSON.parse(spawnSync(process.execPath, [BIN, "grade", ...args, "--json"], options).stdout.toString())
    .documents;
}

/**
 * @param {import("./measure.mjs").Place} place
 * @returns {number}
 */
function listRatio(place) {
  if (grade(["list"], place).filter(({ stale }) => stale === false).length !== 10_000)
    throw new Error("grade list did not find 10,000 current grades");
  const [node = 0, list = 0] = timesOf([EMPTY_NODE, [BIN, "grade", "list", "--json"]], place, 11);
  return list / node;
}

/** @returns {import("./measure.mjs").Figure[]} */
export function gradeList() {
  const beside = repository(pages(10_000));
  grade(["run"], beside);
  execFileSync("sh", ["-c", "git add -A && git commit -qm Grade"], beside);

  /** @type {(n: number) => string} */
  const withKeys = (n) => `---\nspecdojo:\n  id: ops:page-${n}\n  type: guide\n  status: draft\n---\n\n${page(n)}`;
  const inside = repository({ ...pages(10_000, withKeys), "donewhen.yaml": "grade.frontMatter: true\n" });
  grade(["run"], inside);
  for (const name of [".donewhen", "donewhen.yaml"]) rmSync(join(inside.cwd, name), { recursive: true });
  return [
    { name: "grade list of 10,000 documents with grade files, against node -e 0", value: listRatio(beside), most: 40 },
    { name: "the same, with the grades in front matter", value: listRatio(inside), most: 40 },
  ];
}

/** @returns {import("./measure.mjs").Figure[]} */
export function gradeRules() {
  const markdownlint = peer("markdownlint-cli2/markdownlint-cli2-bin.mjs");
  const place = repository(pages(1000));
  const rounds = Array.from({ length: 5 }, () => {
    // Every grade is written anew.
    rmSync(join(place.cwd, ".donewhen"), { recursive: true, force: true });
    return timesOf(
      [
        [BIN, "grade", "run", "--judge", "rules"],
        [markdownlint, "docs/**/*.md"],
      ],
      place,
      1,
    );
  });
  if (grade(["list", "--verdict", "needs-work"], place).length !== 100) throw new Error("The rules missed the faults");
  const [ours = 0, theirs = 0] = [0, 1].map((at) => median(rounds.map((times) => times[at] ?? Number.NaN)));
  return [{ name: "grade run over 1,000 documents, against markdownlint-cli2", value: ours / theirs, most: 0.25 }];
}
