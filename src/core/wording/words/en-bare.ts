import { anyOf, type Bare, LITERAL } from "./vocabulary.ts";

const CONDITION =
  anyOf(`when, whenever, if, unless, after, before, while, until, once, during, upon, via, by, using, per, each, only,
  no, not, never, without, cannot, than, that, which, then, including`);
/** What can be pointed at or read off: "Back button handling", "Word count tracking". */
const THING = anyOf(
  `buttons?, keys?, clicks?, links?, tabs?, cookies?, emails?, counts?, durations?, (?<!real-)times?, dates?, scores?, versions?,
  images?, videos?, audio, orders?`,
);
const evidence = String.raw`[\d${LITERAL}_(:;<>=@#$\n]|\.\w|(?:^| )(?:/|--?)\w|\b(?:${CONDITION}|${THING})\b`;

const GRAMMAR =
  anyOf(`an?, the, all, is, are, be, has, have, can, must, should, shall, will, and, or, for, of, to, in, on, at, with,
  from, into, as, across, between, through, over, under`);
/** A command that starts with one of these leaves something to see, even with an abstract object. */
const ORDER =
  anyOf(`show, display, hide, open, close, print, return, send, save, store, delete, remove, disable, enable, stop, start, cancel,
  skip, pause, resume, toggle, view, list, run, trigger, use, keep, preserve, document, test, update, move, rename, reset, block, turn,
  add, create, build, implement, fix, suggest, validate, verify, check, access, generate, export, calculate, measure, track, configure, include, install,
  select, choose, change, set, edit, adjust, switch, pick, allow, lock, unlock, log, record, filter, sort, search, download, upload, share`);
/** No word that may be a verb, so no -s and no -ed, but for those that only look like one. */
const MODIFIER = `(?:(?!${GRAMMAR} )(?:[a-z]+-[a-z-]+|[a-z]+(?<![^siu]s|ed)|metrics|analytics|advanced|automated) )`;
/** Each names a field of work, where "deletion" names an event. */
const FIELD =
  anyOf(`management, monitoring, tracking, reporting, handling, planning, scoring, analysis, assessment, evaluation,
  identification, exploration, optimi[sz]ation, automation, orchestration, coordination, collaboration, personali[sz]ation, mitigation,
  governance, compliance, assurance, infrastructure, strateg(?:y|ies), procedures, measures, considerations`);
const QUALITY =
  anyOf(`[a-z]+bility(?<!compatibility|capability|visibility|availability|probability), (?:effective|robust|readi|aware|complete|correct|fair)ness,
  quality, consistency, integrity, efficiency, accuracy, relevance, clarity, security, safety, privacy, performance, transparency,
  continuity, productivity, engagement, insights, bottlenecks, opportunities, implications, challenges`);
/** These name a field of work only beside another, or after padding. */
const WORK =
  anyOf(`${FIELD}, logging, alerting, analytics, processing, validation, detection, integration, recovery, support,
  features, functionality, capabilities, logic, system, architecture, framework`);
/** These seem to narrow a noun down, and do not. */
const PADDING = anyOf(
  "advanced, complex, comprehensive, intelligent, smart, proactive, robust, sophisticated, strategic, flexible",
);
const GENERIC_VERB = anyOf(
  "handle, support, ensure, provide, maintain, manage, establish, address, achieve, facilitate, promote, drive, deliver, leverage",
);
const DONE = anyOf(
  "established, in place, working, operational, functional, verified, validated, tested, ensured, addressed",
);

const END = "[ .!✅✓]{0,5}$";
const AND_WORK = `(?:(?:,? and|,| &) ${MODIFIER}{0,2}(?:${WORK}|${QUALITY})){0,2}`;
const TOPIC = `(?!${ORDER} )${MODIFIER}{1,3}(?:and ${MODIFIER}{0,2})?(?:${FIELD}|${QUALITY})${AND_WORK}`;
const NOUNS = `${MODIFIER}{0,3}[a-z-]+(?<!ed)`;
const EVERYWHERE = `(?: (?:for all|across|throughout) (?:all |the )?${NOUNS})?`;
const SUBJECT = `(?:(?:the|all) )?${MODIFIER}{0,3}[a-z-]+ (?:(?:shall|should|must) )?`;

export const bare: Bare = {
  longest: 100,
  evidence,
  shapes: [
    // A generic verb with an abstract object.
    ["topic", `(?:${SUBJECT})?${GENERIC_VERB}s? `, `${TOPIC}|${QUALITY}${AND_WORK}`, `${EVERYWHERE}${END}`],
    [
      "amount",
      `(?:${SUBJECT})?(?:handles?|supports?|support for|accommodates?) `,
      "complex|various|different|diverse|advanced",
      ` ${NOUNS}${END}`,
    ],
    // A noun phrase with no verb.
    ["topic", "", TOPIC, `${EVERYWHERE}${END}`],
    ["topic", "", `${PADDING} ${MODIFIER}{0,3}${WORK}${AND_WORK}`, `(?: (?:for|of) ${NOUNS})?${END}`],
    // A predicate that only approves.
    ["boilerplate", `${TOPIC} (?:(?:is|are) )?`, DONE, `${EVERYWHERE}${END}`],
    [
      "manner",
      `${SUBJECT}(?:(?:is|are|be) )?(?:process|manag|enforc|respond|integrat|perform)e?[sd]? `,
      "correctly|properly|accurately|reliably",
      END,
    ],
    ["manner", `${SUBJECT}(?:(?:is|are|be) )?[a-z]+ `, "appropriately|contextually|securely", END],
  ],
};
