import { createHash } from "node:crypto";
import { type Falsifier, strongestReach, type TestReach } from "../../falsifier.ts";
import { parserFor } from "../../source/tree-sitter.ts";
import { childrenOf, visitOf } from "../../source/walk.ts";
import { applyWraps, insertion } from "../../source/wraps.ts";
import { assertionsIn } from "./assertions.ts";
import { IMPORTS, supportCode } from "./support.ts";

/**
 * Go's `!=` cannot be redefined, so a comparison that is made to differ is one whose expected value is wrong.
 * An `Equal` method and testify can be, and so are really given a wrong value.
 */
export const goFalsifier: Falsifier = {
  handles: (path) => path.endsWith("_test.go"),

  async rewrite({ source, log }) {
    const parse = await parserFor("go");
    const prefix = `donewhen${createHash("sha256").update(log).digest("hex").slice(0, 8)}`;
    return parse(source, (node) => {
      const root = visitOf(node);
      const [clause] = childrenOf(root);
      if (node.hasError || !clause) return undefined;
      const { wraps, falsified } = assertionsIn(root, prefix);
      const text = applyWraps(source, [insertion(clause.node.endIndex, IMPORTS), ...wraps]);
      return { text: text + supportCode(prefix, log), falsified };
    });
  },

  reach(log, tests) {
    const noted = new Map<string, Set<string>>();
    for (const line of new Set(log.split("\n"))) {
      const [reach = "", name = ""] = line.split("\t");
      // What a subtest reaches, its parents reach too, since they fail with it.
      for (const parts = name.split("/"); parts.length > 0; parts.pop()) {
        const key = parts.join(" > ");
        noted.set(key, (noted.get(key) ?? new Set()).add(reach));
      }
    }
    const strongest = (name: string): TestReach => strongestReach((one) => noted.get(name)?.has(one));
    return new Map(
      tests.map(({ id, name }) => {
        // A subtest may assert through its parent's `t`.
        const mayAssert = strongest(name) === "none" && strongest(name.split(" > ")[0] ?? name) !== "none";
        return [id, mayAssert ? "unknown" : strongest(name)];
      }),
    );
  },
};
