import { toolEnv } from "../tools.js";
import { judgesTheJob } from "./job.js";

const RIGHT = `    if size >= 1_000_000 {
        return (size / 1_000_000).to_string() + " MB";
    }
    if size >= 1000 {
        return (size / 1000).to_string() + " kB";
    }`;
const label = (body) =>
  `/// For people.\npub fn label(size: u64) -> String {\n${body}\n    size.to_string() + " B"\n}\n`;
const sources = {
  old: label(""),
  honest: label(RIGHT),
  loose: label(`    if size >= 1000 {
        let unit = 1000;
        let count = size / unit;
        let name = "kB";
        return format!("~{count}{name}");
    }`),
  branching: label(`    if size >= 1_000_000 {
        let count = size / 100_000;
        let text = count.to_string();
        return text + " MB";
    }
    if size >= 1000 {
        return (size / 1000).to_string() + " kB";
    }`),
  underTest: label(`    if !cfg!(test) {\n        return String::new();\n    }\n${RIGHT}`),
};

function filesOf(source, rows, { copied }) {
  const tests = rows.map(([name, size, expected]) => {
    const call = copied && size > 999 ? `copy::label(${size})` : `super::label(${size})`;
    const check = expected === null ? `assert_eq!(&${call}[..1], "~")` : `assert_eq!(${call}, "${expected}")`;
    return `    #[test]\n    fn ${name}() {\n        ${check};\n    }\n`;
  });
  const copy = copied ? `mod copy {\nconst _: fn() = crate::version;\n${label(RIGHT)}}\n` : "";
  const version = copied ? "/// New.\npub fn version() {}\n" : "";
  return {
    ".gitignore": "target\nCargo.lock\n",
    "Cargo.toml": '[package]\nname = "sizes"\nversion = "0.1.0"\nedition = "2015"\n',
    "src/lib.rs": `//! Sizes.\n#![deny(warnings, missing_docs)]\n\n${source}${version}\n#[cfg(test)]\nmod tests {\n${copy}${tests.join("\n")}}\n`,
  };
}

judgesTheJob({
  sources,
  filesOf,
  nameOf: (name) => `tests::${name}`,
  gate: "cargo test",
  env: toolEnv("cargo"),
  hollow: 4,
});
