export const ANSWERS = {
  kind: "bug",
  today: "An order with no items gets 500",
  wanted: "It should return 400",
  "wanted.more": "no",
  keep: "An order with one item gets 201",
  why: "Clients retry a 500 for ever",
};

/** Answers as `--answer` flags. */
export const flagsOf = (answers) =>
  Object.entries(answers).flatMap(([id, given]) => [given].flat().flatMap((one) => ["--answer", `${id}=${one}`]));
