import type { Messages } from "../../core/locale.ts";
import { en } from "./words/en.ts";
import { ja } from "./words/ja.ts";

export const guardMessages: Messages<typeof en> = { en, ja };
