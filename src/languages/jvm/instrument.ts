import { fieldOf, ofType, type Visit } from "../source/walk.ts";
import { around, insertion } from "../source/wraps.ts";
import { type Instrument, RUNNING_TEST } from "../syntax.ts";

/** The compiler may take the source for any encoding. */
const literal = (text: string): string =>
  JSON.stringify(text).replace(/[^ -~]/g, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`);

/**
 * A class after the file's own, since an interface or an inner class could hold no such state. It is Java 7, needs
 * only `java.base`, and draws no warning. The classes of a package share their names, so each file's has its number.
 */
const support = (number: number, log: string): string => `
@java.lang.SuppressWarnings("all")
final class DonewhenProbe${number} {
  private static final java.util.concurrent.ConcurrentMap<java.lang.String, java.lang.String> SEEN =
      new java.util.concurrent.ConcurrentHashMap<java.lang.String, java.lang.String>();

  private DonewhenProbe${number}() {}

  static void hit(java.lang.String id) {
    java.lang.String line = id + " " + java.lang.System.getProperty("${RUNNING_TEST}", "") + "\\n";
    if (SEEN.putIfAbsent(line, line) == null) {
      try (java.io.OutputStream file = new java.io.FileOutputStream(${literal(log)}, true)) {
        file.write(line.getBytes(java.nio.charset.StandardCharsets.UTF_8));
      } catch (java.io.IOException error) {
        throw new java.lang.IllegalStateException(error);
      }
    }
  }

  static void enter(java.lang.String key) {
    synchronized (java.lang.System.class) {
      boolean isAlone = java.lang.System.getProperty("${RUNNING_TEST}") == null;
      java.lang.System.setProperty("${RUNNING_TEST}", isAlone ? key : "*");
    }
    hit("test");
  }

  static void leave(java.lang.String key) {
    synchronized (java.lang.System.class) {
      if (key.equals(java.lang.System.getProperty("${RUNNING_TEST}"))) {
        java.lang.System.clearProperty("${RUNNING_TEST}");
      }
    }
  }
}
`;

export const holdsStatements = ofType("block constructor_body switch_block_statement_group");

/** The grammar has one node for a `switch` that gives a value and for one that does not. */
function givesValue(arm: Visit): boolean {
  const around = arm.parent?.parent?.parent?.parent;
  const standsAlone =
    holdsStatements(around) || /^(?:if|while|do|for|enhanced_for|labeled)_statement$/.test(around?.type ?? "");
  const isStatement =
    around?.type === "expression_statement" && (around.parent?.type !== "switch_rule" || !givesValue(around));
  return !standsAlone && !isStatement;
}

export const instrument: Instrument = {
  support: (root, number, log) => [insertion(root.node.endIndex, support(number, log))],
  probe(statement, number, id) {
    const call = `DonewhenProbe${number}.hit("${id}"); `;
    if (holdsStatements(statement.parent)) return around(statement, call);
    const yields =
      statement.parent?.type === "switch_rule" && statement.type === "expression_statement" && givesValue(statement);
    return around(statement, `{ ${call}${yields ? "yield " : ""}`, " }");
  },
  mark(test, number, key) {
    const body = fieldOf(test, "body");
    const [enter, leave] = ["enter", "leave"].map((name) => `DonewhenProbe${number}.${name}("${key}");`);
    return body && around(body, `{ ${enter} try `, ` finally { ${leave} } }`);
  },
};
