import { InputError, NeedsPersonError } from "../../core/findings/errors.ts";
import type { Finding } from "../../core/findings/finding.ts";
import { shellWord } from "../../core/findings/text.ts";
import type { Locale } from "../../core/locale.ts";
import { oneOf } from "../../core/questions/options.ts";
import { type Answer, type Question, UnansweredError } from "../../core/questions/question.ts";
import { type Context, warn, withFiles } from "../../engine/context.ts";
import { FILES, type Folder, folderNamed, holding } from "./folder.ts";
import { interviewSchema, profileSchema } from "./format.ts";
import { LONGEST_ANSWER, type Notice, tidied } from "./hearing.ts";
import { jsonText } from "./json-file.ts";
import { Masker } from "./mask/mask.ts";
import { type InterviewQuestion, next, questionAt, type Voice } from "./next.ts";
import type { IntakeOptions } from "./options.ts";
import { profileOf } from "./record.ts";
import { recoveredState } from "./recover.ts";
import { type InterviewChange, reply } from "./reply.ts";
import { digestLines, save, type WrittenFile, writtenFiles } from "./save.ts";
import { standingOf } from "./standing.ts";
import { extended, NEW_STATE, type State } from "./state.ts";
import { DEPTHS, type Review, TIERS, type Tier } from "./words/ids.ts";
import { intakeMessages } from "./words/notices.ts";

export interface IntakeResult {
  folder: string;
  files: WrittenFile[];
  review: Review;
}

const LONGEST_NAME = 100;

function tierOf(folder: Folder, flag: string | undefined): Tier {
  const given = flag === undefined ? undefined : oneOf("--tier", flag, TIERS, folder.lang);
  const profile = folder.json(FILES.profile);
  if (!profile) return given ?? "intermediate";
  const words = intakeMessages[folder.lang];
  const tier = profileSchema.safeParse(profile.value).data?.vocabulary_tier;
  if (!tier) throw new InputError("bad-profile", { file: profile.file, ...words.badProfile(TIERS.join(", ")) });
  if (given && given !== tier)
    throw new InputError("other-tier", { file: profile.file, ...words.otherTier(tier, given) });
  return tier;
}

/** state.json is kept out of what is shared, and another tool writes none. */
function stateIn(folder: Folder): InterviewChange | undefined {
  const stored = folder.state();
  const finished = stored ? undefined : interviewSchema.safeParse(folder.json(FILES.interview)?.value).data;
  return finished ? recoveredState(finished, folder.lang) : stored && { state: stored, notices: [] };
}

function withOptions(state: State, { depth, mask = [] }: IntakeOptions, lang: Locale): State {
  const masker = new Masker(state.names);
  for (const name of mask.map(tidied)) {
    if (name === "" || name.length > LONGEST_NAME)
      throw new InputError("usage", intakeMessages[lang].badMask(LONGEST_NAME));
    masker.add(name);
  }
  return { ...extended(state, [], masker), depth: oneOf("--depth", depth ?? state.depth, DEPTHS, lang) };
}

function unanswered(question: Question, folder: Folder): UnansweredError {
  const { id, text, options, labels } = question;
  const choices = options.map((option) => `  - ${[option, labels?.[option]].filter(Boolean).join(": ")}`);
  const fix = intakeMessages[folder.lang].unanswered(folder.command, id);
  return new UnansweredError(question, { message: [text, ...choices].join("\n"), fix });
}

/** A wish has no place here, so its notice names the command that takes it. */
function toldOf({ rule, message, wish }: Notice, { name, lang }: Folder): Pick<Finding, "rule" | "message" | "fix"> {
  if (wish === undefined) return { rule, message };
  // A dash at the start would be read as a flag.
  const command = `donewhen issue ${shellWord(wish.replace(/^[-\s]+/, ""))} --from-intake ${shellWord(name)}`;
  return { rule, message, fix: intakeMessages[lang].wishGoesTo(command) };
}

/** Notices head the next question. Where nobody reads that, since it was answered ahead, they go out as progress. */
async function put(
  asked: InterviewQuestion,
  notices: readonly Notice[],
  folder: Folder,
  context: Context,
): Promise<Answer> {
  const words = intakeMessages[context.lang];
  const files = asked.id === "review" ? [words.written, ...digestLines(writtenFiles(folder))] : [];
  const told = notices.map((notice) => toldOf(notice, folder));
  const lines = told.flatMap(({ message, fix }) => (fix ? [message, fix] : [message]));
  const question = { ...asked, text: [...lines, ...files, asked.text].join("\n") };
  const given = context.signal?.aborted ? undefined : await context.ask?.(question);
  if (given?.isBrokenOff || context.signal?.aborted)
    throw new NeedsPersonError("broken-off", words.brokenOff(folder.command));
  if (!given && asked.preset === undefined) throw unanswered(question, folder);
  if (given?.by !== "prompt") for (const notice of told) warn(context, notice);
  return given ?? { value: "", by: "flag" };
}

async function interview(folder: Folder, opened: InterviewChange, voice: Voice, context: Context): Promise<State> {
  let { state, notices } = opened;
  function take(asked: InterviewQuestion, { value, by }: Answer): void {
    const tooLong = value.length > LONGEST_ANSWER && intakeMessages[voice.lang].answerTooLong(LONGEST_ANSWER);
    if (tooLong && by === "flag")
      throw new InputError("too-large", { ...tooLong, message: `${asked.id}: ${tooLong.message}` });
    if (tooLong) notices = [{ rule: "too-large", message: `${tooLong.message} ${tooLong.fix}` }];
    else ({ state, notices } = save(folder, state, reply(state, asked, value, voice)));
  }
  if (!next(state, voice)) {
    // A finished interview asks nothing, but takes another review that was asked for ahead.
    const review = questionAt({ id: "review" }, state, voice);
    const given = await context.ask?.(review, { aheadOnly: true });
    if (given) take(review, given);
  }
  for (let asked = next(state, voice); asked; asked = next(state, voice))
    take(asked, await put(asked, notices, folder, context));
  for (const notice of notices) warn(context, toldOf(notice, folder));
  return state;
}

/** Interviews a person, from the first open question on. With nobody to ask, it throws the next question. */
export function intake(options: IntakeOptions, context: Context): Promise<IntakeResult> {
  const { lang } = context;
  return withFiles(context, () => {
    const folder = folderNamed(options.name, context);
    return holding(folder, context, async () => {
      const tier = tierOf(folder, options.tier);
      const stored = stateIn(folder);
      const seen = stored?.state ?? NEW_STATE;
      const opened = save(folder, seen, { state: withOptions(seen, options, lang), notices: stored?.notices ?? [] });
      if (!folder.has(FILES.profile)) folder.write(FILES.profile, jsonText(profileOf(tier)));
      if (!stored && context.ask?.hasPerson)
        context.onProgress?.({ type: "proposal", text: intakeMessages[lang].welcome(folder.shown) });
      const { review = "accept-as-is" } = standingOf(await interview(folder, opened, { lang, tier }, context));
      return { folder: folder.shown, files: writtenFiles(folder), review };
    });
  });
}
