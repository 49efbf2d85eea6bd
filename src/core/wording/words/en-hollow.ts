import { FOLLOW, SEEN_THING } from "./en-families.ts";
import { anyOf, type Hollow, LITERAL } from "./vocabulary.ts";

/** These bring in a condition, a place or a second statement, which is something to observe. */
const SAYS_MORE =
  anyOf(`is, are, was, be, has, have, can, cannot, not, no, never, when, if, after, before, while, until, unless,
  with, without, in, on, at, by, via, from, into, under, even, only, then, but, which, stops?`);
/** A word that is no number, path or name in code. */
const WORD = `(?!${SAYS_MORE} )(?:[a-z][a-z\\d'&/-]{0,30}|[/&+-])`;
const ASIDE = String.raw`(?:\([^()\n]{1,80}\) )?`;
const SUBJECT = `(?:${WORD},? ){0,7}?${ASIDE}`;
/** A name in code says what is meant, and not what it does. */
const NAMED_SUBJECT = `(?:(?:${WORD}|${LITERAL}),? ){0,7}?${ASIDE}`;
const OBJECT = `(?: ${WORD},?){1,7}?`;
const IS =
  "(?:(?:should|must|shall|will|needs? to) )?(?:(?:is|are|be|been|ha(?:s|ve) been|remains?|stays?) )?(?:(?:all|now|still|also) )?";
const WHOLLY = "(?:(?:fully|completely|successfully|properly|correctly|thoroughly|manually) )?";
const RIGHTLY = anyOf(`correctly, properly, fine, normally, appropriately, well, reliably, successfully,
  as (?:expected|intended|designed|specified|described|required|planned|it should), (?:according to|per|to) (?:the )?(?:specs?|specifications?|requirements|design)`);
const WORKS = "(?:work(?:s|ing)?|function(?:s|ing)?|behaves?|operates?)";
const WAS_DONE =
  anyOf(`implemented, tested, verified, validated, reviewed, approved, completed?, done, finished, working, functional,
  operational, documented, integrated, merged, configured, deployed, accurate, in place, signed off, up[ -]to[ -]date`);
const ALSO_DONE = `(?:(?:,|,? and| &) ${IS}${WHOLLY}(?:${WAS_DONE}|${WORKS})){0,3}(?: ${RIGHTLY})?`;
const EVERYWHERE =
  "(?: (?:in|on|for|across|throughout) (?:all|every|the|various|different) (?:whole |entire )?(?:cases?|scenarios?|situations?|app|application|system|pages?|components?|features?|browsers|devices|platforms|screen sizes)| after (?:the )?(?:changes?|refactor(?:ing)?|migration|upgrade|update))?";
const END = String.raw`${EVERYWHERE}(?: \(?(?:if|where) applicable\)?)?[ .!✅✓]{0,5}$`;

/** After a claim about the work itself, this names more of the work, and still no result. */
const AND_MORE = `(?: (?:with|for)${OBJECT})?${END}`;

/** The work itself. Of other things these verbs can be the product's own: "the signature is verified". */
const THE_WORK =
  anyOf(`code, codebase, changes, pr, pull request, implementation, functionality, features?, fix, work, solution, integration,
  documentation, docs, testing, qa, reviews?, audit, refactor(?:ing)?, clean-?up, setup, development, design, architecture, ui, ux, logic,
  measures, logging, monitoring, infrastructure, framework, behaviou?r, compatibility, compliance, performance, security, accessibility, responsiveness, quality, handling, requirements, criteria,
  (?:edge|error|use) (?:cases|scenarios), regression`);
/** That one of these exists can be looked up. */
const ARTEFACT =
  "(?:functions?|methods?|class(?:es)?|interfaces?|traits?|endpoints?|routes?|commands?|flags?|hooks?|buttons?|tests?)";
const SET_UP =
  anyOf(`configured, set up, setup, implemented, integrated, managed, structured, organi[sz]ed, formatted, styled, defined, typed,
  documented, tested, validated, secured, isolated, initiali[sz]ed, wired(?: up)?, maintained, enforced, applied`);
const PRAISE = anyOf(
  `accurate, correct, (?:fully |mobile[ -])?responsive, secure, consistent, readable, usable, professional, type-safe`,
);
const TROUBLE = anyOf(
  `errors?, failures?, exceptions?, (?:edge|corner|error|special) (?:cases?|conditions|scenarios), (?:loading|error|empty) states?, problems, issues`,
);
/** A list of what goes wrong, and not of what happens then. */
const CAUSES = String.raw`(?: \((?![^()]{0,120}\b(?:no\b|does|show|display|log|return|retr|print|exit|fall|skip|ignor|keep|warn|messag)\w*\b)[^(),]{1,40},[^()]{1,120}\))?`;
const UNSAID = "(?:appropriate|proper|suitable|relevant|adequate)";

/** Ways to check, which say nothing of what the check must find. */
const CHECKING =
  "(?:testing|qa|verification(?<=(?:qa|manual|final) verification)|sign-?off|review(?<=(?:code|peer|self|security|design)[ -]review))";

export const hollow: Hollow[] = [
  ["bare-works", `${NAMED_SUBJECT}${IS}(?:(?:continues? to|still) )?(?<! and )`, `${WORKS} ${RIGHTLY}`, END],
  ["bare-works", `${SUBJECT}(?:functionality|system|everything) ${IS}`, `${WORKS}`, `${ALSO_DONE}${END}`],
  [
    "bare-works",
    `(?:${SUBJECT}${IS}(?:fully|tested and)|${SUBJECT}(?:functionality|features?|system)(?: is| are)?) `,
    "functional|operational|working",
    END,
  ],
  [
    "bare-works",
    `${SUBJECT}(?<! and )${IS}(?<!still )`,
    "fully (?:functional|operational|working)|functional(?=.?$)",
    AND_MORE,
  ],
  [
    "bare-works",
    `(?:(?:the|all) )?(?:ui|pages?|layout|output|components?|content|data|app|application|everything|results?|screens?) ${IS}`,
    `(?:display|render|load|show|appear|look|run)(?:s|e?d|n)? ${RIGHTLY}`,
    END,
  ],
  [
    "boilerplate",
    `${SUBJECT}(?<!\\b${ARTEFACT} | (?:is|are|be|been|fully) )${IS}(?:- )?${WHOLLY}`,
    "implemented|integrated",
    `${ALSO_DONE}${END}`,
  ],
  [
    "boilerplate",
    `${SUBJECT}${IS}${WHOLLY}`,
    `(?:completed?|done|finished|built|developed|deployed|configured|integrated) and ${WHOLLY}(?:tested|verified|validated|reviewed|working|functional)|tested and (?:verified|validated|documented|approved)`,
    `${ALSO_DONE}${END}`,
  ],
  [
    "boilerplate",
    `(?:${SUBJECT}${THE_WORK} ${ASIDE}${IS})?${WHOLLY}`,
    "(?:(?:peer|self|code)[ -])?reviewed|tested|verified|validated|confirmed|approved|completed?|done|finished|finali[sz]ed|performed|conducted|in place|established",
    `${ALSO_DONE}${AND_MORE}`,
  ],
  [
    "boilerplate",
    `(?:(?:the|all) )?(?:code|pr|pull request|changes|implementation) ${IS}`,
    "reviewed(?: and approved)?|approved",
    ` by(?: [a-z]+){1,4}${END}`,
  ],
  [
    "boilerplate",
    `(?:${SUBJECT}${IS})`,
    "(?:passe[sd] )?(?:code|peer) review(?: (?:passe[sd]|approved))?|(?:fully|thoroughly|manually) tested|tested manually",
    END,
  ],
  [
    "boilerplate",
    `(?:${SUBJECT}(?:${THE_WORK}|package|module|system|project|app|application|environment) ${IS})?`,
    "ready (?:for|to)",
    `(?: [\\w-]+){0,3} (?:deploy(?:ment)?|release|review|production|launch|merge|ship|use|testing|integration|development|audit|phase|story|epic)${END}`,
  ],
  [
    "standard",
    `${SUBJECT}(?:requirements|criteria|standards|targets|goals|metrics|objectives|definition of done) ${IS}(?:[a-z]+ly )?`,
    "met|satisfied|achieved|fulfilled|maintained",
    `${ALSO_DONE}${AND_MORE}`,
  ],
  [
    "standard",
    `${SUBJECT}${IS}`,
    "(?:meets?|satisf(?:y|ies)|fulfill?s?) (?:(?:all|the|our|project|business|user|functional|specified|defined|required|performance|quality|security|acceptance) )*(?:requirements|criteria|standards|targets|goals)",
    END,
  ],
  [
    "standard",
    `${SUBJECT}${IS}`,
    `${FOLLOW} (?:(?:the|all|our) )?(?:existing|established|current|project|consistent|standard|same)(?: [\\w/-]+){0,6}? (?:patterns|conventions|standards|practices|guidelines)`,
    END,
  ],
  [
    "manner",
    `${NAMED_SUBJECT}${IS}`,
    `(?:properly|correctly|appropriately) ${SET_UP}|${SET_UP} (?:properly|correctly|appropriately)`,
    `${ALSO_DONE}(?: for${OBJECT})?${END}`,
  ],
  [
    "manner",
    `${SUBJECT}${IS}handl(?:es?|ing)(?: (?!with )[\\w/'-]+,?){1,10}? `,
    "gracefully|appropriately",
    `${CAUSES}${END}`,
  ],
  ["manner", `${SUBJECT}${IS}handled `, "gracefully|appropriately", `${CAUSES}${END}`],
  [
    "manner",
    `${SUBJECT}${IS}${WHOLLY}`,
    `handles?(?: ${WORD},?){0,4}? ${TROUBLE}(?: ${RIGHTLY})?|${TROUBLE} ${IS}${WHOLLY}(?:handled|addressed|managed)(?: ${RIGHTLY})?`,
    END,
  ],
  [
    "manner",
    `${SUBJECT}${IS}`,
    "(?:handles?|supports?) (?:complex|multiple|various|different|diverse)",
    `(?: [a-z-]+){0,2} (?:scenarios|cases|types|formats|situations|conditions|inputs)${END}`,
  ],
  [
    "amount",
    `${SUBJECT}(?:can |${IS})`,
    "handles? (?:multiple )?(?:concurrent|simultaneous) (?:users|requests|load)",
    END,
  ],
  [
    "manner",
    "",
    "graceful (?:degradation|handling|failure|recovery|error handling)",
    `(?: (?:of|on|for|when)${OBJECT})?${END}`,
  ],
  [
    "manner",
    `(?:${SUBJECT}(?:returns?|responds? with|shows?|displays?|provides?|uses?|has|have|includes?|maintains?|implements?|adds?|applies|apply|ensures?|generates?|sets?) (?:an? |the )?)?`,
    UNSAID,
    `(?: ${WORD}){1,4}?(?: (?:is|are) [a-z]+(?:ed|wn)| in place)?${END}`,
  ],
  [
    "topic",
    `(?:(?:add|include|implement|update|set up|ensure)s? )?(?:(?:basic|consistent|complete|full|proper|appropriate) )?(?:${SUBJECT}and (?:basic )?)?`,
    "(?:error|exception) handling",
    `(?: and(?: ${WORD}){1,2})?(?: ${IS}(?:implemented|added|included|preserved|in place))?(?: for${OBJECT})?${END}`,
  ],
  [
    "topic",
    "(?:(?:fully|implement) )?",
    "(?:mobile[ -])?responsive|cross-(?:browser|platform)",
    `(?: (?:design|layout|ui|compatibility|support))?(?: ${IS}(?:maintained|preserved|works))?${END}`,
  ],
  ["activity", "(?:(?!for |[a-z]+s )[a-z/-]+ ){0,3}", CHECKING, `(?: (?:of|for|across)${OBJECT})?${END}`],
  ["topic", "", "mobile[ -](?:responsive|first)|responsive(?= (?:design|layout|ui))", `(?: ${WORD}){1,4}${END}`],
  ["manner", "", "proper|appropriate", `(?: (?![a-z]+ed )${WORD}){1,3} (?:with|of|for|between|across)${OBJECT}${END}`],
  [
    "change",
    `${SUBJECT}(?:with|for) `,
    "(?:enhanced|improved|better|greater|increased) (?:flexibility|performance|usability|reliability|efficiency|security|quality|experience)|(?<=(?:configured|tuned|designed|built) for )(?:performance|scale|speed|efficiency)",
    END,
  ],
  [
    "boilerplate",
    "all (?:\\d+ |[a-z]+ )?(?:stories|epics|phases|sub-?tasks|deliverables) (?:are )?",
    "completed?|done|implemented",
    `(?:(?:,? and| with) [a-z ]{1,50})?${END}`,
  ],
  [
    "standard",
    `${SUBJECT}(?:has|have|follows?) (?:an? |the )?`,
    "single responsibility|separation of concerns",
    `(?: principle)?${END}`,
  ],
  [
    "taste",
    `${SUBJECT}(?:ui|styling|design|layout|interface) `,
    `(?:professional|modern|clean|consistent)(?:(?:,|,? and) [a-z-]+){1,3}`,
    END,
  ],
  [
    "boilerplate",
    `${NAMED_SUBJECT}(?:deployment|infrastructure|pr|environment|setup|docs|documentation) ${IS}`,
    "ready",
    END,
  ],
  ["boilerplate", `(?:the )?(?:readme(?:\\.md)?|[a-z]+ (?:guide|checklist)) ${IS}`, "completed?", `${ALSO_DONE}${END}`],
  ["bare-works", `${SUBJECT}(?:render|load|display|build|run|start)s? and `, `${WORKS} ${RIGHTLY}`, END],
  ["manner", `(?:${WORD} ){1,8}with `, "appropriate", `(?: [a-z-]+){1,5}${END}`],
  [
    "topic",
    "",
    "(?:performance|security|accessibility|quality|(?:test )?coverage) (?:requirements|considerations|validation)",
    END,
  ],
  ["topic", "", "how to", `(?: [a-z,-]+){2,14}${END}`],
  ["manner", "(?:ensure|maintain)s? ", "proper|appropriate", `(?: [a-z-]+){1,10}${END}`],
  [
    "quality",
    `${SUBJECT}(?:(?:should|must|shall) be|is|are|remains?) (?:(?:complete|functional|clear|accessible) and )?`,
    PRAISE,
    `(?:(?:,|,? and) [a-z-]+){0,2}${END}`,
  ],
  ["quality", `${SUBJECT}(?:${SEEN_THING}|components?|forms?) ${IS}(?:fully )?`, "accessible", END],
  ["quality", "", "accurate", `${OBJECT}(?<!\\bto .{1,40})${END}`],
  [
    "quality",
    SUBJECT,
    `(?:type safety|integrity|consistency|security|quality|performance|accessibility|stability) ${IS}(?:maintained|preserved|ensured|guaranteed|unaffected)`,
    `(?: (?:across|throughout)${OBJECT})?${END}`,
  ],
  [
    "amount",
    "",
    "no (?:(?:\\w+ )?performance regressions?|regressions? in (?:performance|user experience|ux|quality)|disruptions?(?: to [a-z ]{1,40})?|security (?:vulnerabilities|issues|risks|concerns))",
    `(?: (?:when|in|for|on|from) [a-z -]{1,60})?${END}`,
  ],
  [
    "taste",
    `${SUBJECT}(?:provid|generat|highlight|offer|giv|surfac|deliver|gain)\\w{0,3} (?:${WORD} ){0,3}`,
    "insights",
    END,
  ],
];
