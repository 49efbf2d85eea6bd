import { expect, test } from "vitest";
import { choiceIn, cutWishes, isBlank, vaguenessOf } from "../../../src/core/wording/answer.ts";
import { Masker } from "../../../src/features/intake/mask/mask.ts";
import { pictureOf } from "../../../src/features/intake/sheet/picture.ts";
import { itemsOf } from "../../../src/features/intake/topics.ts";

const short = (text) => text.replace(/\{\{var_(\w+)\}\}/g, "<$1>");

test.each([
  ["株式会社青空の小野さんと森様", "<company_1>の<person_1>と<person_2>"],
  ["毎月青空有限会社へ、㈱青空様へ", "毎月<company_1>へ、<company_1>へ"],
  ["合同会社 みどり工房と青空株式会社営業部", "<company_1>と<company_2>営業部"],
  ["小野　一郎さん、毎週 森さん、経理のゆきさん", "<person_1>、毎週 <person_2>、経理の<person_3>"],
  ["本多様、阿部さん、林さんと林業", "<person_1>、<person_2>、<person_3>と林業"],
  ["小野が作り、小野さんが送る", "<person_1>が作り、<person_1>が送る"],
  ["Email Zeta Tools Inc. and Orbit, LLC", "Email <company_1> and <company_2>"],
  ["It goes to Zeta Inc. We post in #zeta-billing", "It goes to <company_1>. We post in #<company_1>-billing"],
  ["Mr. Lee Green's green folder, which Green signs", "<person_1>'s green folder, which <person_1> signs"],
  ["Ms O'Hara, Dr. J. van der Meer, Ｍｒ．Ｑｕｉｌｌ, Ono-san", "<person_1>, <person_2>, <person_3>, <person_4>"],
  ["a.b+c@mail.example、ａ．ｂ＋ｃ＠ｍａｉｌ．ｅｘａｍｐｌｅまで", "<email_1>、<email_1>まで"],
  ["03-5555-0100、０３ー５５５５ー０１００、(03) 5555-0100、0355550100", "<phone_1>、<phone_1>、<phone_1>、<phone_1>"],
  ["+1 (415) 555-0132 2 times, 415.555.0199, tel: 555-0100", "<phone_1> 2 times, <phone_2>, tel: <phone_3>"],
  ["ask mr. quill, mrs o'hara or MS. HERON, then Quill", "ask <person_1>, <person_2> or <person_3>, then <person_1>"],
  ["Dr. moss signs mr lark's form", "<person_1> signs <person_2>'s form"],
  ["from zeta llc to orbit inc.", "from <company_1> to <company_2>"],
  ["毎週田中・小野・森さんへ、山本と林様", "毎週<person_1>・<person_2>・<person_3>へ、<person_4>と<person_5>"],
  ["日報・小野さんのメモ、分野と森さん、経理・林さん", "日報・<person_1>のメモ、分野と<person_2>、経理・<person_3>"],
  ["毎週田中部長と森課長へ、田中から", "毎週<person_1>部長と<person_2>課長へ、<person_1>から"],
  ["ask mr. john quill, or mr. john and his team", "ask <person_1>, or <person_2> and his team"],
  ["{{var_person_1}} and Mr Quill", "<person_1> and <person_2>"],
])("masks %s", (text, masked) => {
  expect(short(new Masker([]).mask(text))).toBe(masked);
});

test.each([
  "要求仕様と同様に、お客様がたくさん、皆さん、様々、多様な申請様式、利用者様、営業部長さん、氏名",
  "経理部長と工場長、品質管理課長、農林部長、担任の先生",
  "工数がかさんで、ずさんな管理、株式会社の一覧",
  "Include Income, MS Excel, Ms Teams, 200 ms Delay, an LLC",
  "It takes 200 ms. Slow ones open an mr. Someone reads mr comments, MR diffs, MR queue, ms.date and the dr plan",
  "prices inc. tax, our corp network, switch to llc, times in ms. long ones, zinc",
  "git@host.example:org/repo react@18.2.0 logo@2x.png",
  "2031-01-15 01-02-2031 10:30 20310115 ２０３１－０１－１５ 09:00-18:00 2031-01-15T09:00:00+09:00",
  "1,200,000円 ¥1234567890 $1,234.56 0.0012345678 +15% 100 200 300",
  "v1.2.3 10.0.19041.1 120.0.6099.109 version 300.100.2000 192.168.100.200 ORD-0123456789",
])("leaves %s", (text) => {
  expect(new Masker([]).mask(text)).toBe(text);
});

test("a given name is masked in any case and width, as a word, and takes its marker along", () => {
  const masker = new Masker([]);
  for (const name of ["Al", "小野 一郎", "person"]) masker.add(name);
  expect(short(masker.mask("Also AL, ａｌ, AlCloud, Mr Al, 小野一郎, Ms Quill"))).toBe(
    "Also <name_1>, <name_1>, <name_1>Cloud, <name_1>, <name_2>, <person_1>",
  );
});

test("blank answers", () => {
  const blank = ["", "?", "[?]", "ＴＢＤ", "None.", "I don’t know", "not sure", "わかりません。", "特にない", "未定"];
  expect(blank.filter((text) => !isBlank(text))).toEqual([]);
  expect(["0", "none of the rows match", "todo list", "<table>", "未定の注文"].filter(isBlank)).toEqual([]);
});

test.each([
  ["なんとなく見ている", "なんとなく"],
  ["業務効率化", "効率化"],
  ["在庫管理を改善したい", undefined],
  ["配送最適化ツール", undefined],
  ["整理した表", undefined],
  ["It depends on the day", "it depends"],
  ["We need to streamline things.", "streamline things"],
  ["make it more efficient", "make it more efficient"],
  ["automate the export", undefined],
  ["Power Automate", undefined],
  ["envelope stuffing", undefined],
])("what is abstract in %s", (text, word) => {
  expect(vaguenessOf(text)?.word).toBe(word);
});

test.each([
  ["It takes an hour. we should stop. Typos, e.g. in v1.2, slip in", "It takes an hour. Typos, e.g. in v1.2, slip in"],
  ["1時間かかる。やめるべき！ミスも多い", "1時間かかる。ミスも多い"],
  ["We automate the export. We hope to finish.", "We automate the export."],
  ["We hope to finish by noon", "We hope to finish by noon"],
  ["自動化ツールを使う。全廃を目指す。", "自動化ツールを使う。"],
  ["My shoulder hurts", "My shoulder hurts"],
])("today's facts in %s", (text, facts) => {
  expect(cutWishes([text]).facts).toEqual([facts]);
});

test.each([
  ["毎週金曜", "frequency", "weekly"],
  ["その都度", "frequency", "ondemand"],
  ["Every Week, on demand", "frequency", "weekly"],
  ["bi-weekly", "frequency", undefined],
  ["eventually", "frequency", undefined],
  ["表つきのレポート", "format", "document"],
  ["発表", "format", undefined],
  ["another table", "format", "table"],
  ["no idea", "more", undefined],
])("the choice in %s", (text, scale, choice) => {
  expect(choiceIn(text, scale)).toBe(choice);
});

test("a list parts at its separators, but not in a number or a path", () => {
  expect(itemsOf("1,200 rows,docs/a/ ; 台帳、x / y")).toEqual(["1,200 rows", "docs/a/", "台帳", "x", "y"]);
});

test("the picture holds no mark of a step's text that Mermaid would act on", () => {
  const step = {
    action: 'a"] --> <b>`x`',
    input: "1. direction LR",
    output: "%%{init}",
    tool: "{{var_name_1}}",
    frequency: "#;",
  };
  expect(pictureOf({ mode: "detailed", steps: [step] }, "en").slice(2)).toEqual([
    '  step1["(1) a#34;#93; --#62; #60;b#62;#96;x#96;<br>{{var_name_1}} / #35;#59;"]',
    '  in1(["1#46; direction#32;LR"]) --> step1',
    '  step1 --> out1(["#37;#37;#123;init#125;"])',
  ]);
});
