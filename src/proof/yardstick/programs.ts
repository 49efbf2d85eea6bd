// What the programs and paths in a gate are taken to be.

export const READERS = /^(?:[ef]?grep|rg|diff|cmp|jq|yq|wc|test|\[\[?|awk|sed|sha\d+sum|md5sum)$/;
export const PLAIN =
  /^(?:cat|ls|find|git|head|tail|sort|uniq|cut|tr|tee|stat|echo|printf|true|false|exit|:|set|export|sleep|cd|mkdir|rm|cp|mv|touch|date|expr|seq|read|for|case|trap|mktemp|dirname|basename|pwd|wait)$/;
export const SHELLS = /^(?:sh|bash|dash|zsh|source|\.)$/;
export const MAKEFILES = ["GNUmakefile", "makefile", "Makefile"];
export const LOADS_A_FILE =
  /^(?:-r|-c|--(?:require|preload|import|loader|config|config-file|project|rcfile|setup|file|test-reporter|reporter))$/;
export const CHECKER =
  /(?:^|[/._-])(?:(?:py|unit|run|smoke|self)?tests?|specs?|check\w*|compare|harness|verif\w+|lint\w*|ci|gates?|validate|assert\w*|e2e|smoke|accept\w*|oracle)(?:[/._-]|$)/i;
export const PRODUCT_FOLDER = /(?:^|\/)(?:src|lib|bin|app|cmd|pkg|dist)\//;
export const TOOL_FOLDER = /(?:^|\/)(?:scripts?|tools?|hack|\.?ci|\.github)\//;
