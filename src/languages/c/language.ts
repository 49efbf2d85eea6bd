import { nameOf } from "../../core/contract/paths.ts";
import type { Language } from "../language.ts";
import * as syntax from "../source/syntaxes.ts";
import { byTokens } from "../source/tokens.ts";
import { cmakeChoice, cmakeOverlay } from "./cmake-lists.ts";

export const c: Language = {
  name: "c",
  code: /\.(?:c|cc|cpp|h)$/,
  scanners: { "c h cc cpp cxx hh hpp hxx m mm": byTokens(syntax.C) },
  overlayFor: (path) => (nameOf(path) === "CMakeLists.txt" ? cmakeOverlay : undefined),
  testChoice: (path, text) => (nameOf(path) === "CMakeLists.txt" ? cmakeChoice(text) : undefined),
};
