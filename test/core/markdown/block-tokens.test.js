import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { blockTokens } from "../../../src/core/markdown/block-tokens.ts";

test("tokens keep their levels when the walls of cells and inner quotes are left out", () => {
  const tokens = blockTokens(new MarkdownIt(), "> > > - a\n\n| b |\n| - |\n| c |\n");
  expect(tokens.map(({ type, content, level }) => `${content || type} ${level}`)).toEqual([
    ...["blockquote_open 0", "bullet_list_open 3", "list_item_open 4", "paragraph_open 5", "a 6"],
    ...["list_item_close 4", "blockquote_close 0"],
    ...["table_open 0", "thead_open 1", "tr_open 2", "b 4", "tr_open 2", "c 4"],
  ]);
});
