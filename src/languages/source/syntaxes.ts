import {
  block,
  hash,
  lineComment,
  quoted,
  quotes,
  quotesBesideProse,
  slashes,
  stars,
  type Token,
  whole,
} from "./tokens.ts";

const spacedHash = lineComment(/(?<!\S)#/);
const dashes = lineComment(/--/);
const escaped = whole(/\\./);
const tripleQuotes = quoted(/"""|'''/, { lines: true });
/** Only a whole character is one, so lifetimes, labels and primes are left alone. */
const character = whole(/'(?:[^'\\\n]|\\.[^'\n]{0,9})'/, "string");

const nestedStars: Token = {
  kind: "comment",
  open: /\/\*/,
  close(text, from) {
    const marks = /\/\*|\*\//g;
    marks.lastIndex = from;
    for (let depth = 1; depth > 0; ) {
      const mark = marks.exec(text);
      if (!mark) return text.length;
      depth += mark[0] === "/*" ? 1 : -1;
    }
    return marks.lastIndex;
  },
};

function hereDocument(open: RegExp): Token {
  return {
    kind: "string",
    open,
    close(text, from, opener) {
      const closer = new RegExp(`\\n[ \\t]*${opener.replace(/\W/g, "")}(?=[;,)]*\\r?$)`, "gm");
      closer.lastIndex = from;
      return closer.test(text) ? closer.lastIndex : text.length;
    },
  };
}

const longBracket = (opener: string): string => `]${opener.replace(/[^=]/g, "")}]`;

export const C = [
  slashes,
  stars,
  block("string", /(?<=\b(?:u8|[uUL])?)R"[^\s()\\]{0,16}\(/, (opener) => `)${opener.slice(2, -1)}"`),
  block("string", /@"(?=[^"\n]*\\")/, () => '"'),
  quoted(/"""/, { lines: true }),
  quoted(/"/),
  whole(/\b\d[\w']*/),
  character,
];

export const KOTLIN = [slashes, nestedStars, quoted(/"""/, { lines: true, raw: true }), quoted(/"/), character];

export const DART = [slashes, stars, tripleQuotes, quotes];

export const PHP = [
  slashes,
  lineComment(/#(?!\[)/),
  stars,
  hereDocument(/<<<["']?[A-Za-z_]\w*["']?/),
  quoted(/"|(?<!\w)'/, { lines: true }),
];

export const SHELL = [
  escaped,
  lineComment(/(?<![^\s;&|])#/),
  whole(/<<<|\(\([^()\n]*\)\)/),
  hereDocument(/<<-? ?["'\\]?[A-Za-z_]\w*["']?/),
  block("string", /(?<!\$)'/, () => "'"),
  quoted(/["']/, { lines: true }),
];

export const RUBY = [
  escaped,
  block("comment", /^=begin\b/, () => "\n=end"),
  lineComment(/(?<![$?])#(?!\{)/),
  hereDocument(/<<[-~]?["']?[A-Z_][A-Z\d_]*\b["']?/),
  tripleQuotes,
  quotes,
];

export const YAML = [spacedHash, quoted(/(?<![^\s[{,])"/), quoted(/(?<![^\s[{,'])'/, { raw: true })];

export const TOML = [
  hash,
  quoted(/"""/, { lines: true }),
  quoted(/'''/, { lines: true, raw: true }),
  quoted(/"/),
  quoted(/'/, { raw: true }),
];

export const HASH = [escaped, spacedHash, quotesBesideProse];

export const SQL = [dashes, stars, quoted(/'/, { lines: true, raw: true }), quoted(/"/, { raw: true })];

export const LUA = [block("comment", /--\[=*\[/, longBracket), dashes, block("string", /\[=*\[/, longBracket), quotes];

export const HASKELL = [block("comment", /\{-/, () => "-}"), dashes, quoted(/"/), character];

export const CSS = [stars, quotes];

/** Sass and Less add line comments, which the `//` of a URL is not. */
export const STYLE = [lineComment(/(?<![:(])\/\//), ...CSS];
