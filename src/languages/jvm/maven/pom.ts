// https://maven.apache.org/surefire/maven-surefire-plugin/test-mojo.html

import { byOutline, type Piece, piecesIn, squeezed } from "../../build-files/outline.ts";
import { contentOf, xmlOutline } from "../../build-files/xml.ts";
import type { TestChoice } from "../../language.ts";

const TEST_PLUGIN = /^plugin .*(?:surefire|failsafe|scalatest|jacoco)/;
const PROPERTY =
  /^(?:skip(?:Tests|ITs|Exec)|(?:it\.)?test|(?:excludedG|g)roups|argLine|(?:maven\.test|surefire|failsafe|jacoco)\.(?!.*version).*)$/i;
const ANYWHERE = /^(?:test(?:SourceDirectory|Excludes|Includes)|skipTests)$/;
const LEAVES_OUT =
  /^(?:(?:surefire\.|failsafe\.)?(?:exclude|excludes|excludesFile|includesFile)|testExclude|(?:it\.)?test|(?:excludedG|g)roups|(?:maven\.test\.)?skip\w*|testFailureIgnore|maven\.test\.failure\.ignore)$/;

function mark(text: string, parent: Piece, inTestPlugin: boolean): void {
  for (const piece of parent.children) {
    const name = piece.key;
    const id = piece.children.find(({ key }) => key === (name === "plugin" ? "artifactId" : "id"));
    if (id) piece.key += ` ${contentOf(text, id)}`;
    // An empty element has no inside to put anything in, so it is taken for another.
    else if (piece.inside === piece.end) piece.key += "/";
    const runsTests = inTestPlugin || TEST_PLUGIN.test(piece.key) || piece.key === "execution default-testCompile";
    const isSetting = inTestPlugin && /^(?:configuration|executions|phase)$/.test(name);
    if (isSetting || ANYWHERE.test(name) || (parent.key === "properties" && PROPERTY.test(name)))
      piece.measures = "whole";
    else if (name === "module") Object.assign(piece, { key: `module ${contentOf(text, piece)}`, measures: "listed" });
    else if (name !== "dependencies") mark(text, piece, runsTests);
    // A profile that sets how tests run may be switched on or off.
    const activation = piece.children.find(({ key }) => key === "activation");
    if (activation && piecesIn(piece).some(({ measures }) => measures)) activation.measures = "whole";
  }
}

function outline(text: string): Piece {
  const root = xmlOutline(text);
  mark(text, root, false);
  return root;
}

export const pomOverlay = byOutline(outline);

export function pomChoice(text: string): TestChoice {
  const pieces = piecesIn(outline(text)).flatMap((piece) => (piece.measures ? [piece, ...piecesIn(piece)] : []));
  const textOf = ({ start, end }: Piece): string => squeezed(text.slice(start, end));
  const isSet = (piece: Piece): boolean => !/^(?:false)?$/.test(contentOf(text, piece));
  return {
    listed: pieces.filter(({ key }) => /^(?:include$|module )/.test(key)).map(textOf),
    filters: pieces.flatMap((piece) => {
      if (piece.key === "includes") return "<includes>";
      return LEAVES_OUT.test(piece.key) && isSet(piece) ? textOf(piece) : [];
    }),
  };
}
