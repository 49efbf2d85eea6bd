import * as z from "zod";
import { keyword, list, required, text, type ValuesOf } from "../../commands/option.ts";
import { answering } from "../../commands/options.ts";

export const nameOperand = { name: required(text("<name>", "the interview's name; its files are in output/NAME/")) };

export const intakeOptions = {
  tier: keyword(
    z.enum(["novice", "intermediate", "expert"]),
    "--tier <tier>",
    "the questions' vocabulary: novice, intermediate (default) or expert",
    "質問の語彙レベル: novice、intermediate（既定）、expert",
  ),
  depth: keyword(
    z.enum(["light", "standard", "detailed"]),
    "--depth <depth>",
    "how much detail they ask for: light, standard (default) or detailed",
    "求める詳しさ: light、standard（既定）、detailed",
  ),
  mask: list(
    "--mask <name...>",
    "names to keep out of the files, besides those with Mr, Inc and the like",
    "ファイルに残さない名前（敬称や「株式会社」の付く名前は自動で伏せます）",
  ),
  ...answering,
};
export type IntakeOptions = ValuesOf<typeof nameOperand & typeof intakeOptions>;
