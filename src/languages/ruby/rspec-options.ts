// https://rspec.info/features/3-13/rspec-core/command-line/
import type { TestChoice } from "../language.ts";

const FILTER =
  /(?<!\S)(?:(?:--(?:tag|example(?:-matches)?|(?:exclude-)?pattern|default-path|failure-exit-code)[\s=]+|-[teEP]\s*)\S+|--(?:dry-run|only-failures|next-failure))/g;

export function rspecChoice(text: string): TestChoice {
  return { listed: [], filters: text.replace(/^\uFEFF|^[ \t]*#.*/gm, "").match(FILTER) ?? [] };
}
