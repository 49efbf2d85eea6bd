import { isTestFile } from "../../../core/contract/paths.ts";
import { codeSpans, MASK, matchesOf, narrow } from "../../../core/markdown/inline.ts";
import type { PlannedFile } from "./plan-fields.ts";
import type { Unit } from "./unit.ts";

/** Stands for one of the unit's files in the contract. `MASK` stands for any other code. */
const FILE = "\ue000";
const ANY = `[${FILE}${MASK}]`;
const NOUN = "(?:new|empty|test|source|helper|files?|modules?|scripts?|components?|called|named)";
const FILLER = `(?:(?:an?|the|its|both|two|${NOUN}),? ){0,5}`;
const LIST = `${ANY}(?:(?:,? and |, | & | ?[と、] ?| ?(?:および|及び) ?)${FILLER}${ANY}){0,20}`;
const NEWLY = "(?:新規[にで]?|新しく|新たに|[ゼ一]ロ?から)";
const MAKE = `(?:${NEWLY}?(?:作成|新設|作[るりっ]|書き起こ)|${NEWLY}(?:追加|実装|用意|生成|書[くきい]|設け|起こ|置[くきい]))`;
const AFFIRMED = "(?!しない|しません|せず|済|され(?:てい|た)|不要|ません|直|替|変|てい|てあ|た[^。])";
const CREATED = [
  String.raw`(?<!(?:not|n't|never|without|than|of) (?:re-)?)\b(?:creat(?:es?|ing)|add(?:s|ing)?|introduces?|scaffolds?|(?:writes?|makes?|builds?|implements?|starts?)(?= (?:an? |the )?new )):? ${FILLER}${LIST}(?!['’]s| (?:tests|cases|entry|import|exports?|support|coverage)\b)`,
  String.raw`(?<!\b(?:to|in|into|of|from|for|on|after|like) )${LIST} (?:is|are|will be) (?:newly )?(?:created|added)\b`,
  String.raw`\b(?:new (?:${NOUN} ){0,3}|new(?: files?)?: ?)${LIST}(?!['’]s| (?:tests?|cases?|entry|imports?|exports?|functions?)\b)`,
  String.raw`(?<!\b(?:to|in|into|of|from|for|on|after|like) )${LIST} ?(?:\((?:new(?: file)?|新規(?:作成)?)\)|(?:is|as) (?:an? )?(?:brand[ -])?new(?: files?| modules?|(?=[.,;]|$))|from scratch)`,
  `${LIST} ?(?:ファイル)?(?:[をは]|として)、? ?(?:${ANY} ?(?:に倣って|にならって|と同じ形で|と同様に|に) ?)?(?:${MAKE}|追加|新規(?:ファイル|$|(?=[。、])))${AFFIRMED}`,
  `(?:(?:作成|新設|新規): ?|(?:新規|新しい)(?:ファイル|モジュール)の?:? ?)${LIST}`,
].map((source) => new RegExp(source, "gi"));

const PART = "(?:module|script|component|package|class|service|page|file)s?";
const PART_JA = "(?:モジュール|スクリプト|コンポーネント|パッケージ|クラス|サービス|ページ|ファイル)";
const WORDS = String.raw`(?:(?!(?:to|in|into|for|of|from|on|and)\b)[\w-]{1,30} ){0,2}`;
/** A clause that creates something the size of a file, and does not say which. A program may itself create "a CSV file". */
const CREATES_UNNAMED = new RegExp(
  [
    String.raw`^(?:create|add|write|introduce|build|implement|make|scaffold) (?:an? |the )?(?:brand[ -])?new ${WORDS}${PART}(?=$| ?[,:(]| (?!per|each|when|every)(?:that|which|for|to|with|and|in|under|after|like|[a-z]+ing)\b)`,
    `^(?:create|scaffold|introduce) (?:an? |the )?${WORDS}(?:module|script|component|package)(?=$|,| (?:that|which|for|to|with|and|after|like) )`,
    String.raw`^(?:a )?new (?:file|module)\b|^(?:create|write|build|implement) (?:it|this|${WORDS}[\w-]{1,30} ${PART}) from scratch|^create (?:it|the file)$`,
    `(?:(?:モジュール|スクリプト|コンポーネント|パッケージ)(?:を|として)${MAKE}|${PART_JA}(?:を|として)(?=${NEWLY}|新設)${MAKE}|(?:新しい|新規の?|新たな)[^をにで]{0,12}${PART_JA}(?:を|として)(?:${MAKE}|追加|用意|実装))${AFFIRMED}`,
    `^(?:${NEWLY}(?:作成|作る|実装)|新設)(?:する|します)?$|^新規(?:ファイル|モジュール)?$`,
  ].join("|"),
  "i",
);
const AT_RUN_TIME = /[うくすつぬむる]と、?|たら|とき|場合|ごとに|たびに|時に|\b(?:when|if|each|every|per)\b/i;

const bare = (path: string): string => (/^\.\/|\\/.test(path) ? path.replaceAll("\\", "/").replace(/^\.\//, "") : path);

/** The contract with one mark for each path or code span, and the file at each mark's offset. */
function markFiles(contract: string, files: readonly PlannedFile[]): { text: string; at: Map<number, PlannedFile> } {
  const named = new Map<string, PlannedFile>();
  for (const file of files) named.set(bare(file.path).replace(/^.*\/(?=[^/]*\.)/, ""), file);
  for (const file of files) named.set(bare(file.path), file);
  const at = new Map<number, PlannedFile>();
  let text = "";
  const put = (word: string, otherwise: string): void => {
    const file = named.get(bare(word));
    if (file) at.set(text.length, file);
    text += file ? FILE : otherwise;
  };
  const putProse = (prose: string): void => {
    const plain = narrow(prose).replace(/[*\ue000]/g, "");
    for (const word of plain.replace(/\s+/g, " ").split(/((?:\.{1,2}(?=[\w/]))?[\w@/\\-]+(?:\.[\w/\\-]+)*)/))
      put(word, word);
  };
  let from = 0;
  for (const { start, end, content } of codeSpans(contract)) {
    putProse(contract.slice(from, start));
    put(content, MASK);
    from = end;
  }
  putProse(contract.slice(from));
  return { text, at };
}

type Marked = ReturnType<typeof markFiles>;

function createdByContract({ text, at }: Marked): Set<PlannedFile | undefined> {
  const created = new Set<PlannedFile | undefined>();
  if (at.size === 0) return created;
  for (const pattern of CREATED) {
    for (const { 0: phrase, index } of matchesOf(text, pattern)) {
      // In Japanese the object ends at its particle. What follows is where it goes, or what it is modelled on.
      const object = phrase.split(/[をは]/)[0] ?? "";
      for (let offset = 0; offset < object.length; offset += 1) created.add(at.get(index + offset));
    }
  }
  return created;
}

/** The files of which one must be the new one, where the contract creates a module and gives no path. */
function candidatesOf(files: readonly PlannedFile[], { text, at }: Marked): PlannedFile[] {
  const clauses = text.split(/[。;]|\.(?: |$)/).map((clause) => clause.trim());
  const creating = clauses.find((clause) => CREATES_UNNAMED.test(clause) && !AT_RUN_TIME.test(clause));
  if (
    creating === undefined ||
    new RegExp(`${FILE} ?(?:に(?![倣な])|の中|内)|\\b(?:in|to|into) ${FILE}`).test(creating.split(/ and |、/)[0] ?? "")
  )
    return [];
  const named = new Set(at.values());
  const unnamed = files.filter((file) => !named.has(file) && !/\*|\/$/.test(file.path));
  const isOfTests = /\btest (?:file|module|script)|テスト(?:ファイル|モジュール|スクリプト)/i.test(creating);
  return unnamed.filter(({ path }) => isTestFile(path) === isOfTests);
}

export interface NewFile extends PlannedFile {
  /** The contract does not say which file it creates. It is this one, or another that has this mark. */
  isCandidate?: true;
}

/** The files that a unit says it creates: marked `(new)`, the object of "create" or "add", or meant by "a new module". */
export function filesMarkedNew({ files, contract = "" }: Unit): NewFile[] {
  const mayCreate = /creat|add|new|introduc|scaffold|scratch|作|新|追加|起こ|から/i.test(narrow(contract));
  const marked = mayCreate ? markFiles(contract, files) : undefined;
  const created = marked && createdByContract(marked);
  const named = files.filter((file) => file.isNew || created?.has(file));
  if (!marked || named.some(({ path }) => !isTestFile(path))) return named;
  const candidates = candidatesOf(files, marked);
  if (candidates.some((file) => named.includes(file))) return named;
  return [...named, ...candidates.map((file): NewFile => ({ ...file, isCandidate: true }))];
}
