import { bare } from "./en-bare.ts";
import { hollow } from "./en-hollow.ts";
import { claimAfter, claimBefore, terms } from "./en-terms.ts";
import { anyOf, LITERAL, type Vocabulary } from "./vocabulary.ts";

/** To the end of the clause, or to a threshold in it. */
const REST = String.raw`(?:(?! within | in under | (?:is|are|shall|should|must) (?:handled|fast|smooth))[^,;:(\n.]|\.(?=\S)){0,300}`;
const NOT_ESCAPE =
  "(?!possible|appropriate|needed|necessary|feasible|practical|relevant|reasonable|sensible|useful|time permits)";
const NUMBER = String.raw`(?:\d[\d,.]{0,12}|one|two|three|four|five|six|seven|eight|nine|ten|half an?)`;
const UNIT =
  anyOf(`ms, msec, [mµμn]?s, secs?, (?:milli|micro)?seconds?, mins?, minutes?, h, hours?, days?, fps, hz, [kmgt]i?b, bytes, px, pt, dp, rem,
  [rqt]ps, percent, clicks?, taps?, steps?, keystrokes?, lines, characters, chars, x, times, retries, attempts`);

/** What "without …" must name to be a result in its own right. */
const SEEN =
  anyOf(`crash, panic, reload, refresh, restart, scroll, los[si], errors?, exception, throw, flicker, freez, block, hang, overflow, overlap,
  break, leak, chang, modif, edit, leaving, touching, warning, clip, truncat, duplicat, network, mouse, ${LITERAL}`);

/** Stems that take -s, -es, -ed or -d. Many are nouns too, so the bare stem counts only where a verb must stand. */
const ACT =
  anyOf(`show, display, render, return, print, log, emit, raise, throw, thrown, shown, exit, reject, redirect, send, sent,
  save, store, write, written, create, delete, remove, add, insert, open, close, hide, hidden, disable, enable, list, appear,
  disappear, contain, include, receive, see, pass, fail, succeed, compile, exist, equal, persist, retr(?:y|ie), skip, ignore, block,
  den(?:y|ie), refuse, record, report, announce, highlight, sort, filter, download, upload, export, import, cop(?:y|ie), update, set,
  reset, restore, clear, prompt, warn, notif(?:y|ie), output, produce, generate, trigger, call, fire, move, toggle, switch, select,
  stop, cancel, abort, replace, rename, extract, convert, mark, name, state, tell, explain, describe, mention, link, cover, assert,
  accept, truncate, wrap, collapse, expand, cache, encrypt, hash, publish, merge, deploy, document, define, expose, surface,
  label(?:le)?, indicate, yield, submit, play, split, load, fetch, use(?=[sd]? [a-z ]{0,12}${LITERAL}), release, connect, start(?=s), inform, alert, result(?=s in), preserve, discard, queue, resume, reconnect, navigate, construct, deliver(?=ed), answer, parse, detect,
  reflect, trap, redact, mask, strip, escape, saniti[sz]e, prefill, populate, attach, append, revert, revoke, expire, lock, unlock, flag, dismiss, format(?:te)?, reload, refresh, collect`);

export const english: Vocabulary = {
  whole: (pattern) => String.raw`(?<![\w/.@$-])(?:${pattern})(?![\w-]|\.\w|\(\))`,
  terms,
  hollow,
  bare,
  claimBefore,
  claimAfter,
  otherSenses:
    anyOf(String.raw`(?<=^|\n|(?:can|to|must|should|shall|will|or|and|not|a|the) )clear(?= (?:the|all|an?|it|them|their|its|button|filters?|cache|history|search|selection|${LITERAL})(?:\W|$)),
    clear (?:button|filters?|cache|text|icon|action|all), (?<=\b(?:filters|fields|errors|inputs|values|timers|selections) )clear(?= (?:when|on|after)),
    (?:no|not|never|n't|without|any)(?: (?:net|measurable|further|an?|be))? (?:increase|decrease|reduc|lower)\w*, best[ -](?:first|fit|matching|known), (?:perfect|ideal) (?:score|match|square|hash|weight|size),
    (?:improve|enhance|optimi[sz]e|simplify|polish|helpful)(?<=\b(?:click|tap|press|select)(?:s|es|ing|ping)? (?:on )?(?:the )?\w+), (?<=\bthe )[a-z]+(?= (?:button|tab|badge|toggle|checkbox)\b),
    (?<=\b(?:marked|rated|flagged|(?:mark|rate|flag|vote)s? [\w ]{1,30} as|between|set to|or not) )(?:easy|helpful|useful|good|great|excellent|fast|slow), easy(?=,? (?:or |and )?(?:medium|normal|hard)),
    (?:increases|reduces|decreases|lowers|boosts)(?<=^(?!us|add|cach|implement|refactor)\w+ing (?:an?|the) [\w ]{1,30} \w+), (?:moves?|falls?|spawns?|shoots?|spins?|walks?|flies) (?:fast|slow)er, the (?:fast|quick|bett)er of,
    (?<=\b(?:the|\d+) )(?:enhanced|optimi[sz]ed|improved|simplified)(?= [a-z]), feels[ -]like temp\w+, happy hour, regression bugs, proper(?= \.\w), or near real[ -]time, if (?:needed|necessary)(?=\)), confidence (?:intervals?|scores?|levels?|thresholds?), trust (?:badge|score|store), reduced[ -]motion, major (?:versions?|releases?|bumps?), (?<=without |lacks? )(?:sufficient|enough|proper|appropriate), improvement (?:suggestions?|plans?|tips), pretty (?:output|json|format\w*|urls?),
    eco-friendly, (?:url|machine|filesystem|shell|cache|git|diff|print|printer|ssr|ci|script|grep|pet|family)-friendly, (?:human|machine)[ -]readable, progressive enhancement, (?:independently|individually|separately) testable,
    clean architecture, (?:output|page|process|run) (?:is )?clean,
    (?:fails?|failing|failed) fast, fast[ -](?:path|forward|mode|refresh|lane|tests?), quick (?:start|actions?|add|view|filters?|search|links?|repl(?:y|ies)|access|fix|open|reference|mode|settings|edit|stats),
    slow (?:quer(?:y|ies)|networks?|connections?|tests?|requests?|clients?|3g|mode), smooth[ -]scroll(?:s)? to, (?:scrolls? smoothly|smoothly scrolls?) to,
    graceful(?:ly)? (?:shut\w*|restarts?|stops?|terminat\w+), (?:shuts? down|stops?|terminates?) gracefully, natural (?:language|sort\w*|keys?|order|numbers?),
    happy (?:paths?|case|flow), well[ -](?:formed|known), pretty[ -]print\w*, solid (?:colou?r|line|border|fill|background|\w+ (?:border|background)), logical (?:\w+ )?(?:order|operators?|delete|and|or|name|properties),
    effective (?:date|permissions?|config\w*|value|user|price|rate|role|policy|settings?), (?:easy|simple) (?:mode|difficulty|level), good first, secure(?=,? (?:and )?(?:httponly|samesite|flag|attribute)), (?<=(?:httponly|samesite),? (?:and )?)secure, good (?:or|/) bad, (?:last|known)[ -]good,
    (?:professional|modern) (?:plan|tier|browsers?|account), (?:health\w*|medical) professional, minimal (?:repro\w*|example|config\w*|fixture|valid), friendly (?:name|fire), better[ -]auth,
    (?:optimi[sz]ed|enhanced|improved|simplified) (?:build|chinese|mode|version|prompt), images?(?: are| is)? optimi[sz]ed, proper (?:nouns?|subset), sufficient (?:funds|balance|permissions?|privileges|stock),
    enough (?:funds|credits?|money|stock), (?:lower|higher)[ -](?:case|bound|priority|left|right), (?:minimi[sz]|maximi[sz])\w+ (?:the )?(?:window|button|panel), (?:than|or) better,
    (?:maintain\w*|same|unchanged|preserved|equal) or (?:improve[sd]?|increase[sd]?), simple (?:\d[\w-]*|requests?|quer(?:y|ies)|text|string|list)`),
  frames: [],
  asides: [
    String.raw`(?<=^|\n|\. )(?:when|whenever|if|while|where|given|after|once|before|on|upon|for|with|under|during|in|as an?|to) ${NOT_ESCAPE}(?:[^,\n]|,(?=\d)){1,300}, `,
    String.raw` (?:when|whenever|if|while|unless|even|because|since|despite|due to|thanks to|regardless|instead of|rather than) ${NOT_ESCAPE}(?![^,;:(\n.]{0,60}\b(?:feels?|is (?:smooth|fast|intuitive|seamless))\b)${REST}`,
    String.raw` (?:so that|so (?:the|it|they|we|users?|a)|in order to|(?<!(?:able|easy|is|needs?|has|have|continues?|tr(?:y|ies)|users?) )to (?:improve|enhance|ensure|make|keep|help|avoid|reduce|prevent|provide|allow|enable|optimi[sz]e|increase|maintain|simplify|minimi[sz]e|speed|give|aid|facilitate))\b[^;:(\n.]{0,300}`,
    String.raw`,? (?:(?<=, )(?:making|ensuring|improving|allowing|enabling|providing|giving|helping|reducing|keeping|which)|for (?:better|easier|faster|quicker|clearer|smoother|safer|cleaner|simpler|more|easy|quick|fast|good|smooth|efficient|improved|enhanced|optimal|future|clarity|convenience|consistency|simplicity|\w+bility))\b${REST}`,
    String.raw` (?:during|after) (?!an? (?:reasonable|short))(?:(?! (?:is|are|remains?|stays?|should|must|feels?|within) )[^,;:(\n.]){1,200}`,
    ` without (?![^,;.]{0,40}${SEEN}|(?:any )?(?:confusion|friction|hassle|surprises|trouble|difficulty|noticeable|perceptible|(?:significant )?performance (?:degradation|issues|impact)))${REST}`,
    String.raw` (?:with|for|on|across|under(?= \S+ (?:concurrent|users)))(?: (?:up to|over|more than|at least|an?))? \d[\d,.]{0,12}[km]?\+?(?: ?[kmgt]b)? (?!${UNIT}\b)[a-z]+`,
  ],
  clauseStart: String.raw`[\n;:(),]|[.!?](?= |$)| - |[-=]>| (?:and|but|then|with|without|by|via|using|through|as (?:measured|shown|verified)) `,
  detail: String.raw`^(?:[\n;:(.]| - |[-=]>| (?:by|via|using|as) | without |(?:,| and| with) (?:no|zero) | with (?:the|an?) | with .{0,40}\b(?:messages?|toast|retry|retries|fallback|status|code|warning|banner|placeholder|backoff|default|examples?)\b)`,
  leadIn: String.raw`^\(`,
  result:
    anyOf(String.raw`(?<!\b(?:the|an?|of|for|in|all|error|these|their|use|with|between|on|by|from|across|provides?|ha(?:s|ve)|clear|proper|appropriate|smooth|good|consistent|[a-z]+(?:ive|ful|ous)) )${ACT}(?:e?s|[pg]?e?d)(?! (?:is|are|should|must|shall|will|feels?|looks?|remain|stay)\b)(?!(?<=s)$)(?!(?<=ed) (?:in an? |well))(?<!well.{1,12}),
    (?<=\b(?:can|cannot|shall|should|must|will|not|never|and|then|able to|is|are|be|i) (?:\w+ly )?)${ACT}(?!$), (?<=^ ?)${ACT}(?= (?:an?|the|all|each|every|clear|helpful|\w+-friendly|${LITERAL}) ?),
    (?:indicat|explain|stat|show|nam|list|identify|describ|specify|tell)ing(?= (?:which|what|why|that|how|the|an?|each|its) ), (?:success|failure|confirmation|validation) messages, options (?:for the user )?to, indication (?:that|of), (?:instructions?|guidance|explanations?) (?:on|for|of) how, success(?:/| or | and )(?:failure|error), alt(?:ernative)? text, aria[ -]\w+, (?<=\bha(?:s|ve) \w+ )labels?, status codes?, drawn, chosen,
    message, fallback, toast, banner, warning, indicators?, shown?, appear, contain, include, pass(?:ing)?, succeed, exist, persist, return, see, display, sent, hidden, thrown, (?:is|are|be) visible, green, f[ae]lls? back, rolls? back, rolled back,
    (?:does not|doesn't|never|not) (?:crash|panic|hang|block|freeze), [45]\d\d(?= (?:error|status|response)|$)`),
  threshold:
    anyOf(String.raw`(?<![\w.])${NUMBER}\+?[ -]?${UNIT}(?!\w), \d ?%, \d ?: ?1\b, [<>≤≥=] ?[$¥€]?\d, \d ?(?:/|out of) ?\d, \d\+? stars, \bo\((?:1|n|log),
    \b(?:under|below|above|within|at (?:least|most)|(?:less|more|fewer|greater|longer) than|exceed\w*|max(?:imum)?(?: of)?|min(?:imum)?(?: of)?|up to|score of|(?:in|within) (?=an? (?:second|minute)))\s?[$¥€]?(?:${NUMBER}|${LITERAL}|an? (?:second|minute)),
    \bfrom [$¥€]?\d\S{0,12} (?:\w+ )?to [$¥€]?\d, \d or (?:more|less|fewer|higher|above), \b(?:to|by) (?:\d|zero|half), \b(?:single|one)[ -](?:click|tap|command), \bwcag\b, \bexit(?:s| code)? \d`),
  delivered: "implement|in place|provided|supported",
  empty:
    anyOf(`an?, the, this, that, these, those, it, its, it's, they, their, we, our, i, you, all, any, every, each, both, other, everything, everywhere, things?, stuff,
    is, are, be, been, being, was, were, has, have, do, does, should, must, shall, will, can, needs?, remains?, stays?, continues?, keeps?, still, now, just, also, always, again,
    to, of, in, on, for, at, with, and, or, as, by, across, throughout, up, place, very, fully, completely, overall, general(?:ly)?, really, well, ensures?, ensured, make, sure, verify, confirm,
    new, current, whole, entire, basic, core, main, key, common, related, relevant, various, different, major, necessary, established, project(?:'s)?, team, coding, repo,
    systems?, apps?, applications?, software, product, platform, site, website, solution, tool, features?, functionality, implementation, implement(?:s|ed)?,
    code, codebase, changes?, fix, logic, behaviou?r, process, flows?, workflows?, integration, components?, modules?, architecture, structure,
    users?, experience, interface, pages?, screens?, layout, data, results?, outputs?, errors?, exceptions?, failures?, faults?, cases?, scenarios?, situations?, states, edge, bugs?, issues?, problems?,
    usage, memory, provides?, provided, supports, supported, achieved, maintained, met, addressed, runs?, looks?, expected, concerns?, aspects?, considerations?, end-to-end, etc,
    when, if, occurs?, rest, visual(?:ly)?, styles?, theme, language, overall, business, rules, environments, platforms, operations?, within, limits, information, content, unexpected, gets?,
    tested(?= and), (?<=and )tested, devices, most, everyone, possible, fix(?:es|ed), uses?, used, appl(?:y|ies|ied), maintains?, offers?, delivers?, able, [a-z]+_[a-z_]+(?= shall), found, user-facing, mechanisms?, capabilit(?:y|ies)`),
  word: String.raw`[a-z\d\u00c0-\u1fff\uac00-\ud7af][\w\u00c0-\u1fff\uac00-\ud7af'./-]*|${LITERAL}`,
};
