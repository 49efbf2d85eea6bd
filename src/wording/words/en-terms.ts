import { anyOf, type Vocabulary } from "./vocabulary.ts";

const DEGREE = anyOf(
  String.raw`\w+ly, very, more, less, much, too, not, still, also, always, all, both, as, super, quite`,
);
const LINK = anyOf(String.raw`is, are, be, been, was, were, being, remains?, stays?, becomes?, seems?, looks?, appears?,
  kept, made, it's, (?:make|keep)s?(?: [\w-]+){1,3}`);
/** What may follow an adjective that describes no noun after it. */
const NO_NOUN = String.raw`(?= *(?:$|[\n.;:!()]|(?:,| and| or| &)(?: and)? [\w-]+ *(?:$|[\n.;:!(])| (?:enough|across|throughout|on|in|for|to|with|at|under|during|when|even|and (?:easy|well|follows?))\b))`;

/** The adjective as the claim itself: "the menu is intuitive", "animations smooth". */
const claimed = (words: string): string =>
  `(?=${words})(?:(?<=\\b${LINK} (?:an? )?(?:${DEGREE} ){0,2})${words}|${words}${NO_NOUN})`;

const TASTE =
  anyOf(String.raw`(?:un)?intuitive, (?:user|developer|beginner|mobile|touch|seo|dev)[ -]friendly, friendl(?:y|ier),
  beautiful, pretty, elegant, attractive, appealing, pleasant, pleasing, delightful, enjoyable, engaging, fun, immersive,
  satisfying, polished, professional, modern, sleek, slick, stylish, nicer?, good, great, excellent, amazing, awesome, decent,
  natural, comfortable, convenient, ergonomic, effortless, frictionless, painless, seamless, straightforward, simpler?,
  eas(?:y|ier), clear(?:er)?, unclear, obvious, self-(?:explanatory|documenting), understandable, comprehensible, digestible,
  helpful, useful, meaningful, informative, actionable, insightful, valuable, compelling, concise, coherent, cohesive,
  confusing, (?:un)?cluttered, overwhelming, (?:un|non-?)?(?:obtrusive|intrusive), distracting, annoying, jarring, awkward,
  clunky, ugly, tidy, neat, clean(?:er)?, crisp, subtle, tasteful, harmonious, welcoming, inviting, approachable,
  trustworthy, discoverable, scannable, believable, convincing, realistic, impressive, eye-catching, memorable, logical`);
const QUALITY =
  anyOf(String.raw`fast(?:er)?, quick(?:er)?, slow, speedy, snappy, sluggish, laggy, janky, smooth(?:er)?, fluid,
  performant, (?:in)?efficient, (?:cost-)?effective, optimal, lightweight, scalable, maintainable, extensible, extendable,
  flexible, modular, testable, robust, reliable, resilient, dependable, (?:rock[ -])?solid, bulletproof, fault[ -]tolerant,
  highly available, future[ -]proof, (?:production|enterprise|prod)[ -](?:ready|grade|quality), world[ -]class,
  best[ -]in[ -]class, state[ -]of[ -]the[ -]art, (?:high|top|good)[ -](?:quality|performance), bug[ -]free, flawless,
  well[ -](?:\w{3,}ed|written|thought|laid|built), loosely coupled, sustainable, affordable, timely`);
const AMOUNT =
  anyOf(String.raw`(?:un)?reasonable, (?:un)?acceptable, (?:in)?adequate, sufficient, satisfactory, tolerable,
  manageable, negligible, minimal, excessive, comprehensive, thorough, extensive, ample, generous`);
const MANNER = anyOf("appropriate, proper, suitable, sensible, sane, graceful");
/** Exact of some subjects ("the sort is stable", "the field is readable") and vague of a whole. */
const OF_THE_WHOLE =
  anyOf(String.raw`secure, safe, stable, accessible, usable, readable, legible, consistent, responsive,
  reusable, portable, observable, accurate, relevant, predictable, compatible, compliant, healthy, organi[sz]ed, dry, smart,
  intelligent, low, high, small, strong, rich, powerful, instant(?:aneous)?, balanced`);
const MEASURE =
  anyOf(String.raw`performance, latency, speed, times?, usage, consumption, footprint, overhead, costs?, load,
  throughput, complexity, duplication, debt, size, coverage, quality, accuracy, reliability, efficiency, productivity,
  satisfaction, engagement, retention, conversions?, adoption, rates?, friction, effort, burden, noise, risk, confusion,
  tickets, complaints, flakiness, boilerplate, coupling, availability, confidence, visibility, traffic`);
const ILITY =
  anyOf(String.raw`(?:maintain|read|scal|us|test|reli|reus|st|observ|discover|port)ability, (?:extens|flex|leg)ibility,
  robustness, resilience, clarity, simplicity, ease of \w+, code quality, (?:user|developer) experience, ux, dx,
  look and feel, separation of concerns, high availability`);
const GAP = String.raw`(?: [\w/'\ufffc-]+){0,6}?`;
const HANDLE = "(?:handl(?:es?|ed|ing)|manag(?:es?|ed)|deal(?:s|t)? with|behaves?|degrades?|addressed|treated|scales?)";
const FOLLOW = anyOf(String.raw`follow(?:s|ed|ing)?, adher(?:es?|ing|ence) to, conforms? (?:to|with), meets?, respects?,
  compl(?:y|ies|iant|iance) with, (?:aligns?|aligned|consistent|in line) with, match(?:es)?, satisf(?:y|ies), upholds?`);

export const terms: Vocabulary["terms"] = [
  ["taste", "strong", claimed(TASTE)],
  [
    "taste",
    "strong",
    anyOf(String.raw`feels?(?: like)?(?: ${DEGREE})?(?: [\w-]+)?, (?:eas(?:y|ier)|hard|simple|difficult)[ -]to[ -]\w+,
    easily, with (?:ease|confidence), intuitively, effortlessly, comfortably, confidently, conveniently, naturally,
    beautifully, nicely, elegantly, looks? (?:right|ok|okay|fine|better|native|off|the part), delights?, enjoys?, loves?,
    happy, (?:users?|customers?|stakeholders?|team|clients?|people|everyone|players?|they) (?:is |are |will |should )?(?:satisfied|pleased|confident|confused|impressed|likes?|trusts?|wants? to|appreciates?),
    frustrat(?:ed|ing|ion), peace of mind, makes? sense, at a glance, stands? out, second nature, wow, cognitive load,
    learning curve, (?:builds?|inspires?|earns?|gives?|conveys?)${GAP} (?:trust|confidence|sense of), (?:adds?|delivers?|provides?) (?:real )?value,
    (?:get|gets|getting) (?:lost|in the way), visual (?:hierarchy|appeal), a (?:joy|pleasure|breeze), on[ -]brand,
    positive (?:user )?(?:feedback|experience)`),
  ],
  ["quality", "strong", claimed(QUALITY)],
  [
    "quality",
    "strong",
    anyOf(String.raw`quickly, rapidly, swiftly, promptly, smoothly, seamlessly, efficiently, effectively, robustly,
    intelligently, optimally, (?:works?|performs?|scales?|runs?|plays?|reads?|integrates?|behaves?|holds? up|ages?)${GAP} (?<!as )well,
    (?:can|will|to|must|should|shall) scale(?! (?:to|up|down|the|from)), at scale, ready for (?:production|prime time|scale),
    (?:future|later) (?:growth|needs|requirements|changes|extensions?|expansion|enhancements?|features), (?:leaves?|with|has) room (?:for|to),
    (?:lays?|provides?|serves as|sets?)${GAP} (?:foundation|groundwork), whatever, test of time,
    (?:code|codebase|system|app|application|api|platform|service|solution|implementation|data|site|server|build) (?:is|are|be|remains?|stays?) (?:${DEGREE} )?(?:secure|readable|reusable)`),
  ],
  ["manner", "strong", claimed(MANNER)],
  [
    "manner",
    "strong",
    anyOf(String.raw`gracefully, sensibly, suitably, adequately, responsibly, thoughtfully, carefully, judiciously,
    ${HANDLE}${GAP} (?:appropriately|accordingly), (?:appropriately|properly) (?:handl|manag|structur|organi[sz]|secur|siz)\w+, the right (?:thing|way)`),
  ],
  [
    "change",
    "strong",
    anyOf(String.raw`improv(?:es?|ed|ing|ements?), enhanc(?:es?|ed), optimi[sz](?:es?|ed), streamlin(?:es?|ed), simplif(?:y|ies|ied),
    moderni[sz](?:es?|ed), strengthen(?:s|ed)?, harden(?:s|ed)?, boost(?:s|ed)?, polish, speeds? up, sped up, better, stabili[sz](?:es?|ed),
    (?:reduc|increas|decreas|lower|minimi[sz]|maximi[sz]|rais|cut)(?:e?s?|ed)(?: [\w-]+){0,3} ${MEASURE},
    (?<=\b${MEASURE} (?:${LINK} |should be |has )?(?:\w+ly )?)(?:reduced|increase[sd]|decrease[sd]|lower(?:ed)?|higher|minimi[sz]ed|maximi[sz]ed|drops|goes (?:up|down)),
    more (?:\w+(?:able|ible|ive|ful|ent|ant)|secure|accurate)`),
  ],
  ["amount", "strong", claimed(AMOUNT)],
  [
    "amount",
    "strong",
    anyOf(String.raw`(?:reasonable|acceptable|timely|adequate|satisfactory|minimal|negligible)(?: [\w-]+){0,2} (?:${MEASURE}|limits?|range|bounds|levels?|manner|impact|delay|amount|number|period|timeframe),
    reasonably, acceptably, sufficiently, significantly, substantially, noticeabl[ey], dramatically, drastically, considerably, unduly, overly,
    (?:no|without|not)(?: [\w-]+)? (?:significant|major|perceptible|undue|excessive|substantial|serious|obvious), not too \w+, too (?:long|much|slow)(?! (?:is|are)),
    (?:fast|good|quick|small|large|long|big|well|high|low) enough`),
  ],
  [
    "escape",
    "strong",
    anyOf(
      String.raw`as (?:\w+ ){1,3}as (?:possible|practical), best[ -]effort, (?:tr(?:y|ies)|strives?|aims?) to (?:be|keep|make|avoid), to the extent \w+`,
    ),
  ],
  [
    "standard",
    "strong",
    anyOf(String.raw`best[ -]practices?, (?:good|standard|modern|recommended|accepted|secure coding) practices,
    industry[ -](?:standards?|norms), idiomatic, clean code, (?:solid|dry|design|ux) principles, up to (?:standard|par|scratch),
    (?:quality|security|accessibility|performance|professional|high|modern|relevant|applicable) (?:standards|bar|regulations|laws),
    (?:meets?|exceeds?)(?: [\w-]+){0,2} (?:expectations|needs)`),
  ],
  [
    "activity",
    "strong",
    anyOf(String.raw`(?<=^|\n|(?:should|must|will|to|we|shall|please) )(?:consider|think (?:about|through)|look (?:into|at)|investigate|research|revisit|rethink|brainstorm|discuss|figure out|work on|pay attention|keep an eye|be (?:mindful|aware|careful)),
    ^explore, (?:is|are|be|been) (?:considered|explored|thought through)${NO_NOUN}, considered$, (?:tak\w+|kept|keeps?)${GAP} (?:into (?:account|consideration)|in mind)${NO_NOUN}, with${GAP} in mind`),
  ],

  ["taste", "mild", `${TASTE}|understands?|understood`],
  ["quality", "mild", QUALITY],
  ["manner", "mild", `${MANNER}|appropriately`],
  [
    "amount",
    "mild",
    `${AMOUNT}|enough|various|a variety of|a lot of|lots of|plenty of|(?:large|high|heavy|huge) (?:amounts?|numbers?|volumes?|loads?|traffic)`,
  ],
  [
    "escape",
    "mild",
    anyOf(
      String.raw`(?:where|wherever|when|whenever|if|as) (?:possible|appropriate|needed|necessary|feasible|practical|relevant|reasonable|sensible|useful|time permits), ideally, and so on`,
    ),
  ],
  [
    "change",
    "mild",
    anyOf(
      String.raw`refactor(?:s|ed)?(?!${GAP} (?:into|to use|from|out))(?! (?:is|does|must|should|keeps|leaves)), (?:clean(?:ed)?|tid(?:y|ied)) up(?=(?: the)? code|$)(?<!(?:files|resources|listeners|connections|data|timers) (?:\w+ ){0,2}cleaned up), revamp(?:ed)?, overhaul(?:ed)?, refined?`,
    ),
  ],
  [
    "quality",
    "mild",
    `(?:ensures?|maintains?|provides?|achieves?|has|offers?|delivers?|promotes?|prioriti[sz]es?|preserves?) (?:\\w+ )?${ILITY}`,
  ],

  [
    "standard",
    "weak",
    `${FOLLOW}${GAP} (?:conventions?|standards?|guidelines?|patterns?|principles|style(?: guides?)?|requirements|targets|goals)`,
  ],
  [
    "bare-works",
    "weak",
    anyOf(String.raw`(?:works?|working|functions?|functioning|functional|behaves?|operates?|operational)(?: (?:as (?:expected|intended|designed)|correctly|properly|fine))?,
    as (?:expected|intended|designed|it should), ok, okay, fine, done, finished, (?:is|are) (?:fixed|resolved|ready), no (?:\w+ )?(?:issues|problems|bugs|surprises), nothing (?:breaks|is broken)`),
  ],
  [
    "manner",
    "weak",
    `correctly|properly|correct|reliably|securely|safely|consistently|accurately|clearly|cleanly|thoroughly|normally|handled|handles?`,
  ],
  ["quality", "weak", OF_THE_WHOLE],
  [
    "topic",
    "weak",
    `${ILITY}|${anyOf(`performance, security, accessibility, a11y, quality, responsiveness, compatibility, consistency, handling, edge cases,
    logging, monitoring, optimi[sz]ations?, refactoring, clean-?up, testing, documentation, design, ui, seo, privacy, styling, validation, caching, i18n, efficiency, speed`)}`,
  ],
];
