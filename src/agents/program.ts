import type { Job } from "../system/job.ts";

const CMD_SIGNS = /[()[\]%!^"`<>&|;, *?]/g;
const withCarets = (text: string): string => text.replace(CMD_SIGNS, "^$&");

/** Quoted for the program's own parser, then escaped twice: cmd.exe reads it again inside the batch file. */
function cmdArgument(argument: string): string {
  // Backslashes are doubled where a quote follows, the closing one included.
  const inner = argument.replace(/(?<!\\)\\+(?="|$)/g, "$&$&").replaceAll('"', '\\"');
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
