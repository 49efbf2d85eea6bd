// What people call the parts of an issue. Each pattern is tried on a name as `nameOf` gives it.
import { anyOf } from "../wording/words/vocabulary.ts";

const named = (list: string): RegExp => new RegExp(`^${anyOf(list)}$`);

const THIS = "(?:it|this|we|(?:this|the) (?:issue|task|ticket|story|work|feature|epic))";
const IS = "(?:['’](?:s|re)| is| are| will be| can be)";
const FINISHED = "(?:considered )?(?:done|completed?|finished|closed|resolved)";
const CONDUCT = "(?:behaviou?rs?|results?|outcomes?|outputs?|functionality|state)";
const FINISHED_JA = "(?:done|完了|完成|終了|終わり|クローズ|close|ok|ゴール|達成)";
const CONDUCT_JA = "(?:挙動|動作|動き|結果|振る舞い|ふるまい|状態|内容|出力|表示|仕様)";
/** As in 期待する内容(Expect) or 要望. */
const GLOSS = String.raw`(?: ?\(.*)?`;

/** The words before the condition in "This is done when the file opens". */
export const DONE_WHEN = `(?:${THIS}${IS} ${FINISHED}|done) (?:when|if|once)`;

export const DONE =
  named(String.raw`(?:(?:user|functional|technical|general|additional) )?accepta?nce(?:[ -](?:criteri(?:a|on|as)|scenarios?|tests?|checks?|checklist|conditions?|requirements))?(?: ?#?\d+| checklist| (?:and|&) .{1,30})?,
  acs?, a\.c, d\.?o\.?d(?: \w+)?(?: criteria)?, definitions? of (?:done|complete|success)(?: checklist)?, done definition, done (?:means|looks like), ${DONE_WHEN}, (?:complete|finished) when,
  (?:success|exit|completion|done|closing|closure|close|verification|validation) (?:criteri(?:a|on)|conditions?), (?:criteria|conditions?) (?:of|for) (?:satisfaction|acceptance|success|completion|done|closing),
  how (?:do|will|would|can) (?:we|i|you) (?:know|tell) (?:when |that |if )?${THIS}${IS} ${FINISHED}, how (?:we|i)(?:['’]ll| will)? know (?:when |that )?${THIS}${IS} ${FINISHED},
  when (?:is|are|will|can) ${THIS} (?:be )?${FINISHED}, what (?:does )?["“]?(?:done|success)["”]? (?:looks? like|means?),
  (?:受け?入れ?|アクセプタンス|検収|合格)(?:条件|基準|要件|テスト|・?クライテリア), (?:(?:この)?(?:issue|タスク|チケット) ?の ?)?${FINISHED_JA} ?の? ?(?:条件|基準|要件|定義|判定(?:基準)?),
  成功(?:条件|基準), (?:どう|(?:どこ|何処)まで|何[がを]|なに[がを]).{1,10}(?:たら|れば)、? ?${FINISHED_JA} ?(?:か|なのか|ですか|とするか?|とみなすか?)?`);

export const EXPECTED =
  named(`expect(?:ed|ations?)?, (?:(?:describe|what is|what['’]s|what was|what are) )?(?:the |your )?(?:expected|desired|intended|wanted|correct|proposed)(?:(?: or |/)(?:expected|desired))? ${CONDUCT},
  what (?:did|do|would|were) you expect(?:ing)?(?: to (?:happen|see))?(?: instead)?, (?:describe )?what (?:you|i|we) (?:expected|expect)(?: to (?:happen|see))?(?: instead)?,
  what (?:is|was) (?:expected|supposed to happen), what should (?:happen|have happened)(?: instead)?, how it should (?:work|behave), to-be,
  (?:期待|想定|希望)(?:する|される|した|している|していた|されている|されていた)?(?:${CONDUCT_JA}|こと)${GLOSS}, 期待値?, (?:本来)?あるべき(?:姿|${CONDUCT_JA}),
  (?:本来の|正しい|望ましい|理想の|修正後の)(?:姿|${CONDUCT_JA}), どう(?:なるべき|あるべき|なってほしい|なって欲しい)か?`);

/** The bug, and the way to it. */
export const SYMPTOM =
  named(`actual(?:ly)?, (?:(?:describe|what is|what['’]s) )?(?:the )?(?:actual|current|observed|present|existing|wrong|incorrect|buggy|unexpected) (?:${CONDUCT}|situation), current(?:ly)?, observed, as-is,
  what (?:actually )?happen(?:ed|s)(?: instead| now)?, what did you (?:do|see|get)(?: instead)?, what (?:i|you) (?:did|saw|got)(?: instead)?, describe the (?:bug|problem|issue), bug description, symptoms?,
  (?:(?:steps|how) )?to (?:reproduce|repro|replicate)(?: .{1,30})?, (?:minimal )?(?:repro|reproduce|reproduction|replication)(?: steps)?, how (?:can|do) (?:we|i) reproduce .{1,30}, str,
  現状(?:の.{1,6})?, (?:実際|現在|今)の(?:${CONDUCT_JA}|状況)${GLOSS}, 実際(?:に.{1,10})?, (?:バグの?|不具合の?)?再現(?:手順|方法|条件|ステップ|するには|するために)?${GLOSS},
  (?:発生(?:している|した|する)?)?(?:事象|現象|症状), 発生(?:している|した)問題, (?:不具合|バグ|問題)の?(?:内容|概要|詳細)`);

/** What stands beside the criteria, even when it is written inside their section. */
export const ASIDE =
  named(`(?:(?:additional|technical|implementation|dev|developer) )?notes?, out[ -]of[ -]scope, non[ -]?goals?, not (?:in scope|included), references?, related(?: issues?)?,
  (?:for )?examples?(?: (?:strings|inputs|values|phrases))?, e\\.g, open questions?, workarounds?, (?:additional|other) (?:context|information|info), (?:possible|proposed|suggested) (?:solution|fix), root cause,
  備考, 補足(?:情報|事項|説明)?, メモ, 参考(?:情報|資料|リンク)?, 関連(?: ?issue|情報|リンク)?, 対象外, スコープ外, やらないこと, (?:記入|記載|入力)?例, 回避策, 原因`);

/** Other fields of a form. Under a heading for criteria, a subheading of one of these names is a group of them. */
export const OTHER_FIELD =
  named(`description, summary, background, context, motivation, details, (?:sub-?)?tasks?, todo, steps, results?, got, received, problem, impact, priority, estimate, dependencies, considerations,
  (?:your |my )?environment, (?:\\w+ )?versions?, os, browsers?, platform, device, screenshots?, logs?, (?:stack ?trace|traceback), attachments?,
  概要, 背景, 目的, 詳細, タスク, やること, 作業内容, (?:操作)?手順, 結果, 影響(?:範囲)?, 優先度, (?:動作|実行|発生)?環境(?:情報)?, バージョン, ブラウザ, スクリーンショット, ログ, その他.{0,6}`);

/** In Japanese issues this is the state to reach. The English word heads a purpose, so it is among `CHECKLIST`. */
export const GOAL = named(
  "(?:(?:この|本)? ?(?:issue|タスク|チケット) ?の ?)?ゴール, 目指す(?:状態|姿), 完了(?:時の)?(?:状態|イメージ), 達成したい状態",
);

export const VERIFICATION =
  named(`(?:(?:manual|final|end-to-end|e2e) )?verification(?: (?:steps|plan|checklist))?, (?:test(?:ing|s)? (?:and|&) )verification, verification (?:and|&) testing, how to (?:verify|test), test plan,
  (?:検証|動作確認)(?:方法|手順|項目|内容)?, 確認(?:方法|項目)`);

/** Only tick boxes count under these. */
export const CHECKLIST = named("check ?list, goals?, requirements, deliverables, チェックリスト, 要件, 目標");

export const CHANGES = named("changes, 変更内容, 変更点");
