// The words of a request that may be paths. Which of them are is for whoever can look at the files.

export interface NamedPath {
  path: string;
  /** Its line tells the reader to go and read something. */
  isReference: boolean;
}

/** In backticks, as a link's target, as any word, and as a word of ASCII, since Japanese puts no space after a path. */
const PATHS = [
  /`([^`\n]{1,300})`/g,
  /\]\(<([^<>\n]{1,300})>/g,
  /([\p{L}\p{N}_.@%/+-]{3,300})/gu,
  /([\w.@%/+-]{3,300})/g,
  /([\w.@-]{1,100}\/[\p{L}\p{N}_./-]{1,200}?\.[a-z]{1,8})(?![\w.])/gu,
];
const REFERS =
  /\b(?:see|follow\w*|refer\w*|according|per|read|described|specified|based on)\b|参照|従|に沿|のとおり|の通り/i;

function decoded(word: string): string {
  try {
    return decodeURI(word);
  } catch {
    return word;
  }
}

export function pathsNamedIn(text: string): NamedPath[] {
  const found = new Map<string, boolean>();
  for (const line of text.replace(/\b[a-z]{2,10}:\/\/\S+/g, " ").split("\n")) {
    const isReference = REFERS.test(line);
    const words = PATHS.flatMap((pattern) => [...line.matchAll(pattern)].map(([, word = ""]) => word));
    for (const path of words.map((word) => decoded(word).replace(/^@|[#:].*|\.$/g, "")))
      if (/\/|\.\w/.test(path)) found.set(path, isReference || (found.get(path) ?? false));
  }
  return [...found].map(([path, isReference]) => ({ path, isReference }));
}
