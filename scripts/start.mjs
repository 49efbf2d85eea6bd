// `npm start` is the demo; `npm start -- <args>` is the CLI, in the folder where npm was called.
await import("./build.mjs");
if (process.argv.length === 2) process.argv.push("demo");
process.chdir(process.env.INIT_CWD ?? ".");
await import(new URL("../dist/donewhen.cjs", import.meta.url).href);

export {};
