import { childrenOf, fieldOf, type Visit } from "../source/walk.ts";
import { around, insertion, type Wrap } from "../source/wraps.ts";
import { type Instrument, RUNNING_TEST } from "../syntax.ts";

/** The files of a package share their names, so each file's have its number. */
const support = (number: number, log: string): string => `
var donewhenSeen${number} donewhenSync.Map

func donewhenProbe${number}(id string) {
	line := id + " " + donewhenOS.Getenv("${RUNNING_TEST}") + "\\n"
	if _, seen := donewhenSeen${number}.LoadOrStore(line, true); !seen {
		file, _ := donewhenOS.OpenFile(${JSON.stringify(log)}, donewhenOS.O_APPEND|donewhenOS.O_CREATE|donewhenOS.O_WRONLY, 0600)
		file.WriteString(line)
		file.Close()
	}
}

func donewhenMark${number}(key string) func() {
	if donewhenOS.Getenv("${RUNNING_TEST}") == "" {
		donewhenOS.Setenv("${RUNNING_TEST}", key)
	} else {
		donewhenOS.Setenv("${RUNNING_TEST}", "*")
	}
	donewhenProbe${number}("test")
	return func() {
		if donewhenOS.Getenv("${RUNNING_TEST}") == key {
			donewhenOS.Unsetenv("${RUNNING_TEST}")
		}
	}
}
`;

function atStartOf(test: Visit, code: string): Wrap | undefined {
  const body = fieldOf(test, "body");
  return body && insertion(body.node.startIndex + 1, code);
}

export const instrument: Instrument = {
  support: (root, number, log) => [
    insertion(childrenOf(root)[0]?.node.endIndex ?? 0, '; import (donewhenOS "os"; donewhenSync "sync")'),
    insertion(root.node.endIndex, support(number, log)),
  ],
  probe: (statement, number, id) => around(statement, `donewhenProbe${number}("${id}"); `),
  mark: (test, number, key) => atStartOf(test, `defer donewhenMark${number}("${key}")();`),
};
