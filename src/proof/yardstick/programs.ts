// What the programs and paths in a gate are taken to be.

export const READERS = /^(?:[ef]?grep|rg|diff|cmp|jq|yq|wc|test|\[\[?|awk|sed|sha\d+sum|md5sum)$/;
export const PLAIN =
  /^(?:cat|ls|find|git|head|tail|sort|uniq|cut|tr|tee|stat|echo|printf|true|false|exit|:|set|export|sleep|cd|mkdir|rm|cp|mv|touch|date|expr|seq|read|for|case|trap|mktemp|dirname|basename|pwd|wait)$/;
export const LINTERS =
  /^(?:eslint|tsc|vue-tsc|biome|prettier|oxlint|stylelint|xo|standard|knip|markdownlint\S*|ruff|mypy|pyright|flake8|pylint|black|isort|shellcheck|golangci-lint|gofmt|staticcheck|rubocop|cargo (?:clippy|fmt|check)|go vet)(?: |$)/;
export const SHELLS = /^(?:sh|bash|dash|zsh|source|\.)$/;
export const INTERPRETERS = /^(?:node|tsx|ts-node|deno|python[\d.]*|ruby|perl|php|lua|pwsh)$/;
export const PACKAGE_MANAGERS = /^(?:npm|pnpm|yarn|bun|npm-run-all2?|run-[sp]|turbo)$/;
export const MAKEFILES = ["GNUmakefile", "makefile", "Makefile"];
export const TASK_FILES = new Map([
  ["just", ["justfile", "Justfile", ".justfile"]],
  ["task", ["Taskfile.yml", "Taskfile.yaml"]],
  ["rake", ["Rakefile"]],
]);
export const LOADS_A_FILE =
  /^(?:-r|-c|--(?:require|import|loader|config|config-file|project|rcfile|setup|file|test-reporter|reporter))$/;
export const CHECKER =
  /(?:^|[/._-])(?:(?:py|unit|run|smoke|self)?tests?|specs?|check\w*|compare|harness|verif\w+|lint\w*|ci|gates?|validate|assert\w*|e2e|smoke|accept\w*|oracle)(?:[/._-]|$)/i;
export const PRODUCT_FOLDER = /(?:^|\/)(?:src|lib|bin|app|cmd|pkg|dist)\//;
export const TOOL_FOLDER = /(?:^|\/)(?:scripts?|tools?|hack|\.?ci|\.github)\//;
export const TEST_RUNNERS =
  /^(?:(?:node|tsx) (?:\S+ )*--test\b|jest|vitest|mocha|pytest|python[\d.]* -m (?:pytest|unittest)|go test|cargo test)/;
export const FANS_OUT = /^(?:-r|-w|-ws|-F|--(?:recursive|filter|workspaces?)|workspaces?)$/;
