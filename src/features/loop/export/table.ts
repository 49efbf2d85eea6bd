import { claudeP } from "./claude-p.ts";
import { loop, ralphLoop } from "./slash-commands.ts";
import type { Target } from "./target.ts";
import { workflow } from "./workflow.ts";

export const TARGETS: readonly Target[] = [workflow, loop, ralphLoop, claudeP];
