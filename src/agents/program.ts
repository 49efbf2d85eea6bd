import type { Job } from "../system/job.ts";

const CMD_SIGNS = /[()[\]%!^"`<>&|;, *?]/g;
const withCarets = (text: string): string => text.replace(CMD_SIGNS, "^$&");

/** Quoted for the program's own parser, then escaped twice: cmd.exe reads it again inside the batch file. */
function cmdArgument(argument: string): string {
  const inner = argument.replace(/\\+("|$)?|"/g, (run: string, end: string | undefined) => {
    if (run === '"') return '\\"';
    if (end === undefined) return run;
    const slashes = run.slice(0, run.length - end.length);
    return `${slashes}${slashes}${end && '\\"'}`;
  });
  return withCarets(withCarets(`"${inner}"`));
}

/** How to start a program. Only a batch file needs a shell, and no prompt is ever among the arguments. */
export function startOf(
  program: string,
  args: readonly string[],
  platform: NodeJS.Platform = process.platform,
): Pick<Job, "command" | "args"> {
  if (platform !== "win32" || !/\.(?:cmd|bat)$/i.test(program)) return { command: program, args };
  return { command: [withCarets(program), ...args.map(cmdArgument)].join(" ") };
}
