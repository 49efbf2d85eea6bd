import { type Option, text, toggle } from "../../commands/option.ts";
import { LOCALES } from "../../core/locale.ts";
import { notOneOf } from "../../core/questions/options.ts";

/** `main.ts` reads both before anything is parsed, since a usage error has to be worded and formatted too. */
export const GLOBAL_OPTIONS: readonly Option[] = [
  toggle("--json", "print one JSON value on standard output", "標準出力に JSON を 1 つ出力する"),
  {
    ...text("--lang <en|ja>", "en or ja (default: the locale)", "en または ja（既定: ロケール）"),
    read(given, _, flag, lang) {
      if (!LOCALES.some((known) => known === given.toLowerCase())) throw notOneOf(flag, given, LOCALES, lang);
      return given;
    },
  },
];
