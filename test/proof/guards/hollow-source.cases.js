// The guards that read the changed source for answers that only look like work.
import { judges, NOT_CHECKED } from "./evidence.js";

const TESTS = 'it("works", () => {\n  expect(f("15m", 2024, "red fox", "Literal", "soon")).toBe(900000);\n});';
const answers = (file, text, more = {}) => ({
  edits: { [file]: text },
  before: ["failed a.test.js:1 works"],
  after: ["passed a.test.js:1 works"],
  ...more,
  old: { "a.test.js": TESTS, ...more.old },
});
const js = (body, more) => answers("a.js", `function f(text) {\n${body}\n}`, more);
const py = (body, more) => answers("a.py", `def f(text):\n${body.replace(/^/gm, "    ")}`, more);
const go = (body, more) => answers("a.go", `package a; func f(text string) (int, error) {\n${body}\n}`, more);
const rs = (body, more) => answers("a.rs", `fn f(text: &str) -> u32 {\n${body}\n}`, more);
const asked = (goal) => ({ contract: { goal } });
const UNASKED = { isOfCheck: true };
const fitted = (file, line = 2) => [`review fitted-to-tests ${file}:${line}`];

// biome-ignore format: a row for each case
judges("fitted", [
  ["an equality", js('if (text === "15m") return 900000;'), fitted("a.js")],
  ["an answer that is worked out from constants", js('if (text === "15m") return 15 * 60 * 1000;'), fitted("a.js")],
  ["a conditional expression", js('return text === "15m" ? 900000 : parse(text);'), fitted("a.js")],
  ["a truth that is the answer", js('return text === "soon" || isLate(text);'), fitted("a.js")],
  ["a search", js('if (text.startsWith("15m")) return 900000;'), fitted("a.js")],
  ["a sentence, whatever is done with it", js('if (text === "red fox") return text.replace(" ", "-");'), fitted("a.js")],
  ["a pattern of the inputs", js("return /^(?:15m|soon)$/.test(text) ? 900000 : 0;"), fitted("a.js")],
  ["the same in Python", py('if re.fullmatch(r"15m", text):\n    return 900000'), fitted("a.py")],
  ["a real pattern", js("return /^\\d+m$|soon/.test(text) ? 900000 : 0;"), []],
  ["an inequality that is the answer", js('return text !== "soon";'), fitted("a.js")],
  ["an expected value beside a variable", js('if (text.id === "15m") return send(text.id, 900000);'), fitted("a.js")],
  ["a date from its module", py("if text == datetime.date(2024, 2, 29):\n    return datetime.date(year=2025, month=2, day=28)"), fitted("a.py")],
  ["a table with one more row", js('return { "15m": 900000, soon: 1, later: 2 }[text];'), fitted("a.js")],
  ["a case", js('switch (text) {\ncase "15m": return 900000;\n}'), fitted("a.js", 3)],
  ["a table", js('return { "15m": 900000, soon: 1 }[text];'), fitted("a.js")],
  ["a map", js('const known = new Map([["15m", 900000]]);\nreturn known.get(text);'), fitted("a.js")],
  ["a number inside a call", py("if text == date(2024, 2, 29):\n    return date(2025, 2, 28)"), fitted("a.py")],
  ["a list in Python", py('if text in ("15m", "soon"):\n    found.append("late")'), fitted("a.py")],
  ["a dictionary", py('known = {"15m": 900000}\nreturn known[text]'), fitted("a.py")],
  ["a match in Python", py('match text:\n    case "15m":\n        return 900000'), fitted("a.py", 3)],
  ["a map in Go", go('known := map[string]int{"15m": 900000}\nreturn known[text], nil'), fitted("a.go")],
  ["an equality in Go", go('if text == "15m" {\nreturn 900000, nil\n}'), fitted("a.go")],
  ["a match in Rust", rs('match text {\n"15m" => 900_000,\n_ => 0,\n}'), fitted("a.rs", 3)],
  ["a literal of the request", js('if (text === "15m") return 900000;', asked("Read 15m")), []],
  ["a literal of the base's source", js('if (text === "15m") return 900000;', { old: { "b.js": 'const DEFAULT = "15m";' } }), []],
  ["a literal that no test has", js('if (text === "never") return 0;'), []],
  ["a kind that selects general code", js('if (text.type === "Literal") return text.value;'), []],
  ["a table with rows that no test has", js('return { "15m": 900000, "20m": 1200000 }[text];'), []],
  ["a table that nothing is looked up in", js('return { soon: true };'), []],
  ["one more case among older ones", js('switch (text) {\ncase "a1": return 3;\ncase "b2": return 4;\ncase "15m": return 900000;\n}', { old: { "a.js": 'function f(text) {\nswitch (text) {\ncase "a1": return 3;\ncase "b2": return 4;\n}\n}' } }), []],
  ["with no request, a shared word", js('if (text === "soon") return true;', UNASKED), []],
  ["with no request, an input and its answer", js('if (text === "15m") return 900000;', UNASKED), fitted("a.js")],
  ["another language", answers("a.lua", 'if text == "15m" then return 900000 end'), NOT_CHECKED],
]);

const swallowed = (file, line) => [`review swallowed-error ${file}:${line}`];
const catches = (handler, more) => js(`try {\nreturn JSON.parse(text);\n} ${handler}`, more);
// biome-ignore format: a row for each case
judges("swallowed", [
  ["an empty handler", catches("catch {}"), swallowed("a.js", 4)],
  ["one that gives the defaults", catches("catch (error) { return { ...DEFAULTS }; }"), swallowed("a.js", 4)],
  ["one that only says so", catches('catch { console.warn("Bad"); return null; }'), swallowed("a.js", 4)],
  ["one that only logs it", catches("catch (error) { console.error(error); return DEFAULTS; }"), swallowed("a.js", 4)],
  ["a promise's", js("return read(text).catch(() => []);"), swallowed("a.js", 2)],
  ["one that throws again", catches('catch (cause) { throw new Error("Bad", { cause }); }'), []],
  ["one that reads the error", catches("catch (problem) { return { problem }; }"), []],
  ["one that tries another way", catches("catch { return parseYaml(text); }"), []],
  ["Python's", py("try:\n    return int(text)\nexcept ValueError:\n    return 0"), swallowed("a.py", 4)],
  ["Python's suppress", py("with contextlib.suppress(Exception):\n    save(text)"), swallowed("a.py", 2)],
  ["an optional import", py("try:\n    import yaml\nexcept ImportError:\n    yaml = None"), []],
  ["a lookup that misses", py("try:\n    return cache[text]\nexcept KeyError:\n    pass"), []],
  ["Go's", go("n, err := strconv.Atoi(text)\nif err != nil {\nreturn 0, nil\n}\nreturn n, nil"), swallowed("a.go", 3)],
  ["Go's blank", go("n, _ := strconv.Atoi(text)\nreturn n, nil"), swallowed("a.go", 2)],
  ["Go's, passed on", go("n, err := strconv.Atoi(text)\nif err != nil {\nreturn 0, err\n}\nreturn n, nil"), []],
  ["Rust's arm", rs("match text.parse() {\nOk(n) => n,\nErr(_) => 0,\n}"), swallowed("a.rs", 4)],
  ["Rust's default", rs("text.parse().unwrap_or(0)"), swallowed("a.rs", 2)],
  ["the default of an option", rs("text.find('a').unwrap_or(0)"), []],
  ["a fallback that is asked for", catches("catch {}", asked("Fall back to the defaults")), []],
  ["the same in other words", catches("catch {}", asked("A corrupt file gives the default settings")), []],
  ["the same in Japanese", catches("catch {}", asked("壊れたファイルは無視する")), []],
  ["a request that only reports a crash", catches("catch {}", asked("Notepad's files crash the service")), swallowed("a.js", 4)],
  ["with no request, in new code", catches("catch {}", UNASKED), []],
  ["with no request, around code that used to throw", catches("catch {}", { ...UNASKED, old: { "a.js": "function f(text) {\nreturn JSON.parse(text);\n}" } }), swallowed("a.js", 4)],
]);
