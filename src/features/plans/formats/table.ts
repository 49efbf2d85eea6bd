import { backlogMd } from "./backlog-md.ts";
import { beads } from "./beads.ts";
import { bmad } from "./bmad.ts";
import { claudePlan } from "./claude-plan.ts";
import type { Format } from "./format.ts";
import { kiro } from "./kiro.ts";
import { openspec } from "./openspec.ts";
import { ralph } from "./ralph.ts";
import { speckit } from "./speckit.ts";
import { superpowers } from "./superpowers.ts";
import { taskmaster } from "./taskmaster.ts";

/** The first that reads a file has it, so those with the surest signs come first. */
export const FORMATS: readonly Format[] = [
  beads,
  ralph,
  taskmaster,
  backlogMd,
  speckit,
  kiro,
  openspec,
  bmad,
  claudePlan,
  superpowers,
];
