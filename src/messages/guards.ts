import { en } from "./guards/en.ts";
import { ja } from "./guards/ja.ts";
import type { Messages } from "./language.ts";

export const guardMessages: Messages<typeof en> = { en, ja };
