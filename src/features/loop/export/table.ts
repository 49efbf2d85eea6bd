import { claudeP } from "./claude-p.ts";
import { loop, ralphLoop } from "./slash-commands.ts";
import type { ExportTarget } from "./target.ts";
import { workflow } from "./workflow.ts";

export const TARGETS: readonly ExportTarget[] = [workflow, loop, ralphLoop, claudeP];
