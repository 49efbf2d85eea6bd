const en = {
  unknownOption: (name: string) => `There is no option ${name}.`,
  unknownCommand: (name: string) => `There is no command ${name}.`,
  missingArgument: (name: string) => `<${name}> is missing.`,
  optionMissingArgument: (flag: string) => `${flag} needs its value.`,
  excessArguments: () => "There are too many arguments. Put quotes around one that holds spaces.",
};

const ja: typeof en = {
  unknownOption: (name) => `${name} というオプションはありません。`,
  unknownCommand: (name) => `${name} というコマンドはありません。`,
  missingArgument: (name) => `<${name}> が指定されていません。`,
  optionMissingArgument: (flag) => `${flag} の値が指定されていません。`,
  excessArguments: () => "引数が多すぎます。空白を含む引数は引用符で囲んでください。",
};

/** By Commander's error code. */
export const usageFaults = { en, ja };
