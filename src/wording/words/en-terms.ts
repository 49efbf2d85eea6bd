import { anyOf, LITERAL, type Vocabulary } from "./vocabulary.ts";

const DEGREE = anyOf(
  String.raw`\w+ly, very, more, less, much, too, not, still, also, always, all, both, as, super, quite`,
);
const LINK =
  anyOf(String.raw`is, are, be, been, was, were, being, remains?, stays?, becomes?, seems?, looks?, sounds?, appears?,
  kept, made, it's, (?:make|keep)s?(?: [\w-]+){1,3}`);
/** What may follow an adjective that describes no noun after it. */
const NO_NOUN = String.raw`(?= *(?:$|[\n.;:!()]|(?:,| and| or| &)(?: and)? [\w-]+ *(?:$|[\n.;:!(])| (?:enough|across|throughout|on|in|for|to|with|at|under|during|when|even|and (?:easy|well|follows?))\b))`;

const TASTE =
  anyOf(String.raw`(?:un)?intuitive, (?:user|developer|beginner|mobile|touch|seo|dev)[ -]friendly, friendl(?:y|ier),
  beautiful, pretty, elegant, attractive, appealing, pleasant, pleasing, delightful, enjoyable, engaging, fun, immersive,
  satisfying, polished, sleek, slick, stylish, nicer?, good, great, excellent, amazing, awesome, decent,
  comfortable, convenient, ergonomic, effortless, frictionless, painless, seamless, straightforward, simpler,
  eas(?:y|ier), clear(?:er)?, unclear, obvious, self-(?:explanatory|documenting), understandable, comprehensible, digestible,
  helpful, useful, meaningful, informative, actionable, insightful, valuable, compelling, concise, coherent, cohesive,
  confusing, (?:un)?cluttered, overwhelming, (?:un|non-?)?(?:obtrusive|intrusive), distracting, annoying, jarring, awkward,
  clunky, ugly, tidy, neat, cleaner, clean(?<!${LITERAL} \w+ clean)(?=,| and | (?:code|ui|design|layout|interface|look)| separation), tasteful, harmonious, welcoming, inviting, approachable,
  trustworthy, discoverable, scannable, believable, convincing, realistic, impressive, eye-catching, memorable,
  relatable, sophisticated, captivating, stunning, gorgeous, striking, exciting, entertaining, rewarding, motivating,
  inspiring, reassuring, empathetic, respectful, playful, charming, lifelike, authentic(?= (?:feel|look|voice|experience)), aesthetic(?:al)?,
  [a-z]+-friendly, [a-z]+-looking, (?:natural|human)[ -](?:sounding|like), hassle-free, stress-free, glanceable, skimmable, learnable, navigable,
  unambiguous, succinct, persuasive, credible, plausible, thoughtful, boring, tedious, cumbersome, cramped, crowded, cryptic, spammy,
  disruptive, non-?disruptive, surprising, unsurprising, best(?= (?:possible|experience|user experience))`);
const QUALITY = anyOf(String.raw`fast(?:er)?, quicker, speedy, snappy, sluggish, laggy, janky, smooth(?:er)?,
  performant, (?:in)?efficient, (?:cost-)?effective, optimal, scalable, maintainable, extensible, extendable,
  flexible, modular, testable, robust, reliable, resilient, dependable, rock[ -]solid, bulletproof, fault[ -]tolerant,
  highly available, future[ -]proof, (?:production|enterprise|prod)[ -](?:ready|grade|quality), world[ -]class,
  best[ -]in[ -]class, state[ -]of[ -]the[ -]art, (?:high|top|good)[ -](?:quality|performance), bug[ -]free, flawless,
  well[ -](?:\w{3,}ed|written|thought|laid|built), loosely coupled, intelligent, sustainable, affordable, timely,
  adaptable, versatile, evolvable, debuggable, understandable, blazing, lightning[ -]fast, buttery, choppy, glitchy, brittle, fragile, hacky,
  battle[ -]tested, (?:professional|commercial|publication|studio|industry)[ -](?:grade|quality|ready), (?:memory|resource|cost|energy)[ -]efficient,
  future[ -]ready, top[ -]notch, superior, outstanding(?= (?:quality|performance|experience))`);
const AMOUNT = anyOf(`(?:un)?reasonable, (?:un)?acceptable, (?:in)?adequate, sufficient, satisfactory, tolerable,
  manageable, negligible, excessive, comprehensive, thorough, extensive, ample, generous, exhaustive, in-depth, modest, moderate(?= *$), undue, needless`);
const MANNER = anyOf("appropriate, proper, suitable, sensible, sane, graceful");
/** Exact of some subjects ("the sort is stable", "the field is readable") and vague of a whole. */
const OF_THE_WHOLE = anyOf(`clean, secure, safe, stable, accessible, usable, readable, legible, consistent, responsive,
  reusable, portable, observable, accurate, relevant, predictable, compatible, compliant, organi[sz]ed, dry, smart,
  low, high, small, strong, rich, powerful, instant(?:aneous)?, balanced`);
const MEASURE = anyOf(`performance, latency, speed, times?, usage, consumption, footprint, overhead, costs?, load,
  throughput, complexity, duplication, debt, size, coverage, quality, accuracy, reliability, efficiency, productivity,
  satisfaction, engagement, retention, conversions?, adoption, rates?, friction, effort, burden, noise, risk, confusion,
  tickets, complaints, flakiness, clutter, awareness, readability, maintainability, usability, security, safety, stability, churn, toil, overhead, downtime, impact, boilerplate, coupling, availability, confidence, visibility, traffic`);
const ILITY =
  anyOf(String.raw`(?:maintain|read|scal|us|test|reli|reus|st|observ|discover|port)ability, (?:extens|flex|leg)ibility,
  robustness, resilience, clarity, simplicity, ease of \w+, code quality, (?:user|developer) experience, ux, dx,
  look and feel, separation of concerns, high availability`);
const GAP = String.raw`(?: [\w/'${LITERAL}-]+){0,6}?`;
const CHANGED = anyOf("improved, enhanced, optimi[sz]ed, streamlined, simplified, better");
/** Nouns too broad for an adjective before them to be a side remark. */
const BROAD = String.raw`(?= (?:(?:and|user|test|error|code|visual|overall|mobile|page|scroll|state|resource|memory|\w+ and) )*(?:handling|coverage|experience|ux|ui|design|performance|architecture|structure|quality|logging|security|layout|interface|look|aesthetics?|code|way|manner|fashion|animations?|transitions?|scrolling|typography|spacing|styling|hierarchy|tone|language|navigation|interactions?|gameplay|visuals|branding|separation|abstractions?|patterns|practices|measures|safeguards|insights|recommendations|defaults|indexes|indexing|management|organi[sz]ation|workflows?|onboarding)\b)`;
const CONSISTENT = String.raw`(?:consistent${BROAD}|^(?:consistent|uniform|unified)(?= (?:\w+[ /])?(?:tone|voice|styl\w+|theme|naming|spacing|terminology|behaviou?r|patterns))|(?<=\b(?:is|are|be|looks?|visually) )consistent(?= *(?:$|[.,;]|and |throughout))|(?<=\b(?:is|are|be) )(?:relevant|secure|usable)(?= *(?:$|[.,;]|and )))`;
/** Said of something to look at or to use, these are opinions. Of a file or a sort order they are exact. */
const SEEN_THING =
  anyOf(`text, content, typography, fonts?, copy, labels?, charts?, graphs?, diagrams?, layouts?, ui, ux, interface, design,
  dashboard, navigation, pages?, screens?, code, codebase, docs, documentation, readme, logs, messages?, names, naming, titles?, structure,
  behaviou?r, experience, flow, system, app, application, site, performance, solution, architecture, gameplay, controls, difficulty, curve, pacing, economy`);
const OPINION =
  anyOf(`readable, legible, usable, predictable, descriptive, organi[sz]ed, structured, clean, stable, safe, focused,
  lean, balanced, fair, practical, familiar, distinctive, premium, consistent`);
const READER =
  anyOf(`users?, developers?, devs, engineers?, contributors?, maintainers?, reviewers?, readers?, experts, teams?, staff,
  students?, learners?, newcomers?, beginners?, visitors?, players?, customers?, stakeholders?, operators?, participants?, testers?, people, anyone`);
/** Verbs of degree or choice: "appropriately" stands in for the value. */
const TUNE =
  "(?:siz|scal|configur|us|cach|styl|adjust|adapt|tun|spac|position|organi[sz]|structur|scop|limit|respond|react|nam|comment|log|logg|prioriti[sz]|secur|protect)(?:e|e?s|ed|ing)?";
const TROUBLE = "(?:errors?|failures?|exceptions?|cases|inputs?|states?|data|conditions|scenarios|issues|timeouts)";
const HANDLE = "(?:handl(?:es?|ed|ing)|manag(?:es?|ed)|deal(?:s|t)? with|behaves?|degrades?|addressed|treated|scales?)";
const FOLLOW = anyOf(`follow(?:s|ed|ing)?, adher(?:es?|ing|ence) to, conforms? (?:to|with), meets?, respects?,
  compl(?:y|ies|iant|iance) with, (?:aligns?|aligned|consistent|in line) with, match(?:es)?, satisf(?:y|ies), upholds?`);

export const claimBefore = String.raw`\b${LINK} (?:an? )?(?:${DEGREE} )*$`;
export const claimAfter = `^(?:${NO_NOUN}|${BROAD})`;

export const terms: Vocabulary["terms"] = [
  [
    "taste",
    "strong",
    anyOf(String.raw`feels?(?: like)?(?: ${DEGREE})?(?: [\w-]+)?, (?:eas(?:y|ier)|hard|simple|difficult)[ -]to[ -]\w+,
    easily, with (?:ease|confidence), intuitively, effortlessly, comfortably, confidently, conveniently, naturally, flows? logically,
    beautifully, nicely, elegantly, looks? (?:right|ok|okay|fine|better|native|off|the part), delights?, enjoys?, loves?,
    happy, (?:users?|customers?|stakeholders?|team|clients?|people|everyone|players?|they) (?:is |are |will |should )?(?:satisfied|aligned|comfortable|pleased|confident|confused|impressed|likes?|trusts?|wants? to|appreciates?),
    frustrat(?:ed|ing|ion), peace of mind, makes? sense, at a glance, stands? out, second nature, wow, cognitive load,
    learning curve, (?:builds?|inspires?|earns?|gives?|conveys?)${GAP} (?:trust|confidence|sense of), (?:adds?|delivers?|provides?) (?:real )?value,
    (?:get|gets|getting) (?:lost|in the way), visual (?:hierarchy|appeal), a (?:joy|pleasure|breeze), on[ -]brand,
    intuitive, compelling, decent, feedback is positive, delightful, elegant, perceived? as, without (?:any )?(?:confusion|friction|hassle|surprises),
    ${READER} (?:can |will |should |must |are able to |is able to )?(?:fully |immediately )?(?:understands?|grasps?|trusts?|prefers?|perceives?|comprehends?|appreciates?|feels?),
    ${READER} (?:report|express|describe|rate|say|find)s?${GAP} (?:satisf\w+|understanding|confidence|improved|better|positive\w*|useful|helpful|valuable|easy|easier|clear),
    (?:would like|wants?) to (?:understand|know), (?:is|are|be) understood, feedback (?:is |are )?(?:\w+ (?:or )?)?positive, visually (?:compete|overwhelm|balanc|interest|consistent|unif)\w*, positive(?:ly)? (?:recei|recep|review|respon)\w+, well[ -]received,
    (?<!output )${SEEN_THING} (?:(?:should|must|shall|will) )?(?:is|are|be|remains?|stays?|looks?) (?:${DEGREE} )?${OPINION}(?= *(?:$|[.;]|, (?:and )?[\w-]+(?:$|[.,]| and )| and [\w-]+\.?$| and (?:easy|follows?|well)| throughout| overall)),
    idiomatically, aesthetically, tastefully, attractively, pleasantly, professionally, coherently, concisely, meaningfully, convincingly, realistically,
    breathing room, visual (?:interest|polish|harmony|clutter|noise|balance|clarity|consistency), (?:user|customer|developer|player) (?:satisfaction|delight|happiness|confidence|trust)(?! (?:score|survey|rating)),
    (?:match(?:es)?|fits?|suits?|blends?|complements?|harmoni[sz]es?|in keeping|aligns?|consistent)(?: in| with| into| well)*(?: [\w'-]+){0,3} (?:aesthetics?|vibe|mood|atmosphere|spirit|personality|overall (?:look|style|design|theme|tone)|brand (?:identity|voice|image)|theme of),
    looks? like an? (?:real|finished|proper|native), overloaded with, without (?:any |much )?(?:trouble|difficulty|effort|struggling|thinking), think twice, (?:stays?|remains?|keeps? \w+) (?:engaged|motivated|interested), contextually (?:relevant|appropriate),
    sense of \w+, first impressions?, resonates?, tells? a story, (?:no|without|avoids?|free of|minimal) (?:\w+ )?(?:jargon|clutter|ambiguity|guesswork|confusion|friction), (?:simple|plain|everyday|accessible)(?:,? \w+)? (?:language|terms|words)(?= *(?:$|[.,;]|that|for|and)),
    positive (?:user )?(?:feedback|experience)`),
  ],
  [
    "quality",
    "strong",
    anyOf(`quickly, rapidly, swiftly, promptly, seamlessly, efficiently, effectively, robustly,
    intelligently, optimally, flawlessly, perfectly(?= *(?:$|[.,]|on |in |with |across )), fluidly, speedily, (?:ui|app|application|system|interface) (?:(?:should|must|shall) )?(?:remains?|stays?) responsive(?= *(?:$|.|under)), in (?:a )?(?:short|little|no) time,
    (?:works?|performs?|scales?|runs?|plays?|reads?|integrates?|behaves?|holds? up|ages?)${GAP} (?<!as )well,
    (?:can|will|to|must|should|shall) scale(?! (?:to|up|down|the|from)), at scale, ready for (?:production|prime time|scale|launch|real users), near(?:ly)?[ -](?:real[ -]time|instantw*)(?= (?:updates|responsew*|performance).?$|.?$),
    (?:handles?|withstands?|supports?|copes? with|survives?|sustains?) (?:the )?(?:peak|high|heavy|increased|growing|expected|production|real-world) (?:load|traffic|demand|usage|volumes?|workloads?),
    (?:results|predictions|recommendations|suggestions|responses|answers|summaries|translations) (?:are|(?:should|must|shall) be) (?:w+ and |${DEGREE} )?(?:relevant|accurate(?= and)|personali[sz]ed)(?= *(?:$|[.,;]|and )),
    (?:data|information|privacy|secrets|credentials) (?:is|are|(?:should|must|shall) be|stays?|remains?) (?:kept )?(?:safe|protected|secure)(?=.?$),
    (?:future|later) (?:growth|needs|requirements|changes|extensions?|expansion|enhancements?|features), room (?:for (?:growth|future|more|expansion|whatever)|to grow),
    (?:supports?|allows?|enables?|accommodates?) (?:for )?(?:future|growth|expansion|scaling|extension)(?! dates?),
    (?:lays?|provides?|serves as|sets?|leaves?|establish(?:es)?)${GAP} (?:foundation|groundwork|basis for), whatever comes, test of time,
    (?:code|codebase|system|app|application|api|platform|service|solution|implementation|data|site|server|build) (?:is|are|be|remains?|stays?) (?:${DEGREE} )?(?:secure|readable|reusable)`),
  ],
  [
    "manner",
    "strong",
    anyOf(String.raw`(?:${HANDLE}|fail\w*|recover\w*)${GAP} gracefully, gracefully (?:handl|degrad|fail|recover|manag|deal)\w*, sensibly, suitably, adequately, responsibly, thoughtfully, carefully, judiciously,
    ${HANDLE}${GAP} (?:appropriately|accordingly), (?:appropriately|properly) (?:handl|manag|structur|organi[sz]|secur|siz)\w+, the right (?:thing|way|amount|balance|level),
    ${TUNE}(?: [\w-]+){0,2} appropriately(?= *(?:$|[.,;]|for |and )), appropriately ${TUNE},
    (?:${HANDLE}|runs?|operates?|implemented)${GAP} (?:reliably|securely), (?:securely|reliably) (?:handl|manag)\w+`),
  ],
  [
    "change",
    "strong",
    anyOf(String.raw`(?<!can )(?:improves?|enhances?|optimi[sz]es?|streamlines?|simplif(?:y|ies))(?!${GAP} to (?!be )), improving, improvements?, enhancements?(?=\.?$), fine[ -]tun(?:ed?|ing)(?! (?:the |an? )?(?:model|job|run)),
    (?<=^(?:[\w-]+ ){1,4})(?:optimi[sz]ations?|tuning|hardening|considerations)(?=\.?$), (?:optimi[sz]ed|tuned) for,
    moderni[sz](?:es?|ed), strengthen(?:s|ed)?, harden(?:ed)?, boost(?:s|ed)?, polish, speeds? up, sped up, stabili[sz](?:es?|ed),
    (?<!or )(?:reduc|increas|decreas|lower|minimi[sz]|maximi[sz]|cut)[eds]*(?: [\w-]+){0,4} ${MEASURE},
    (?:reduced|grows|increase[sd]|decrease[sd]|lower(?:ed)?|higher|minimi[sz]ed|maximi[sz]ed|drops)(?!  )(?<=\b${MEASURE} (?:(?:is|are|should|must|be|been|has|\w+ly) )*\w+),
    (?<!or |no |one )more (?:\w{3,}(?:able|ible|ive|ful)|secure|accurate|consistent|efficient|resilient|relevant|prominent|performant|robust|modern|compact|concise|natural|polished|user-friendly)`),
  ],
  [
    "amount",
    "strong",
    anyOf(String.raw`(?:acceptable|timely|satisfactory|minimal|negligible)(?: [\w-]+){0,4} (?:${MEASURE}|limits?|range|bounds|levels?|manner|impact|delay|amount|number|period|timeframe),
    reasonable, adequate, thoroughly, comprehensively, extensively, reasonably, acceptably, sufficiently, significantly, substantially, noticeabl[ey], dramatically, drastically, considerably, unduly, overly, materially, markedly, greatly, vastly, excessively, unnecessarily, measurably (?:better|faster|improv\w+),
    (?:no|without|not)(?: [\w-]+)? (?:significant|major|perceptible|undue|excessive|substantial|serious|obvious|noticeable|meaningful|appreciable|unreasonable), (?:no|without|avoids?) (?:unnecessary|needless) (?:complexity|overhead|delays?|abstractions?|friction),
    (?:no|not|without)(?: any)? (?:negative|adverse)(?:ly)? (?:impact|effect|affect)\w*, (?<=n't |not )(?:hurt|harm|compromise|sacrifice) (?:\w+ )?(?:${MEASURE}|experience|ux), too (?:many|much) (?:resources|memory|cpu|time|space|battery),
    ^(?:high|good|strong|solid|low|fast)(?: \w+){0,2} ${MEASURE}(?=\.?$), all (?:possible|conceivable) \w+(?=\.?$), (?:in )?most (?:cases|situations|scenarios), (?<=^(?:all )?)edge cases (?:are )?(?:covered|addressed)(?=\.?$), not too \w+, too (?:long|much|slow)(?! (?:is|are)),
    (?:fast|good|quick|small|large|long|big|well|high|low|specific|detailed|clear|simple|stable|flexible|accurate|close) enough`),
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
    industry[ -](?:standards?|norms), idiomatic, clean code, (?<!material )(?:solid|dry|kiss|design|ux|ui|usability|engineering|security|rest(?:ful)?|oop) principles, (?:single responsibility|separation of concerns) (?:principle )?(?:is )?(?:followed|respected|maintained|applied), code smells?, anti-?patterns, over-?engineer\w+, (?:modern|current|latest) (?:design |web |ui )?(?:trends|techniques|conventions|patterns), up to (?:standard|par|scratch),
    (?:quality|security|accessibility|performance|professional|high|modern|relevant|applicable) (?:standards|bar|regulations|laws),
    (?:performance|quality|security) (?:targets|goals|requirements) (?:are )?met, (?:meets?|exceeds?|compliant with|aligns? with|aligned with|matches)(?: [\w-]+){0,4} (?:expectations|needs)`),
  ],
  [
    "activity",
    "strong",
    anyOf(String.raw`(?<=^|\n|(?:should|must|will|to|we|shall|please) )(?:consider|think (?:about|through)|look (?:into|at)|investigate|(?:research|explore|evaluate|assess) (?:the|an?|how|whether|options|ways|other|possible|alternatives?|\w+ing)|revisit|rethink|brainstorm|discuss|figure out|work on|identify (?:\w+ )?(?:opportunities|areas|ways)|experiment with|play (?:around )?with|get familiar|familiari[sz]e|learn (?:about|how|the)|understand|decide on an? (?:approach|direction)|dig into|focus on|take care|pay attention|keep an eye|be (?:mindful|aware|careful)),
    (?:is|are|be|been) (?:considered|explored|thought through)${NO_NOUN}, considered$, (?:tak\w+|kept|keeps?)${GAP} (?:into (?:account|consideration)|in mind)${NO_NOUN}, with${GAP} in mind`),
  ],

  ["taste", "adjective", TASTE],
  [
    "taste",
    "descriptor",
    "simple|subtle|crisp|natural|logical|professional|modern|prominent|refined|vibrant|calm|interesting|perfect|ideal",
  ],
  ["quality", "descriptor", "quick|slow|fluid|lightweight|solid"],
  ["amount", "descriptor", "minimal"],
  ["quality", "adjective", QUALITY],
  ["manner", "adjective", `(?<!(?:where|wherever|when|if|\\bas) )${MANNER}`],
  ["amount", "adjective", AMOUNT],
  ["change", "adjective", `${CHANGED}(?! to (?!be ))`],

  [
    "taste",
    "mild",
    String.raw`(?:explain|communicat|convey|describ|present|articulat)\w*${GAP} clearly|clearly (?:communicated|conveyed|presented|articulated)|(?:aids?|supports?|promotes?) (?:\w+ )?(?:readability|understanding|comprehension|learning|decision-making)|clarif(?:y|ies)|understand(?:s|ing)?|understood|knows? (?:what|how|where|why)|(?:helps?|encourages?|empowers?|motivates?|reinforces?|fosters?)(?! (?:text|page|output|message|command|menu|button|link|center|flag|is|shows?|lists?))(?<=s|to \w+|should \w+)|transparent about|clearly (?:describes?|communicates?|conveys?|explain(?:s|ed)?|organi[sz]ed|structured|written)`,
  ],
  [
    "quality",
    "mild",
    String.raw`smoothly|${ILITY}(?= (?:across|throughout) )|${CONSISTENT}|(?:no|without|don't|doesn't|not) (?:\w+ )?(?:lag|jank|stutter)\w*|prevents? (?:abuse|misuse|attacks)`,
  ],
  [
    "manner",
    "mild",
    `gracefully|appropriately|${TROUBLE} (?:\\w+ ){0,2}handled properly|handles?${GAP} ${TROUBLE} properly|with (?:care|caution)|properly implemented|implemented properly`,
  ],
  [
    "amount",
    "mild",
    String.raw`(?:low|high)[ -]${MEASURE}(?! (?:mode|alert|warning))|(?:low|high|small)(?=\.?$)(?<=${MEASURE} (?:is|are|be|stays?|remains?|kept) \w+)|(?:handles?|supports?) (?:large|many|big|heavy)|^minimal(?= (?:manual|user|code|changes|setup|effort))|enough|all (?:necessary|relevant)|within (?:\w+ )?(?:limits|bounds|reason)|(?:requires?|needs?|takes?|with) (?:less|fewer|little) (?:code|effort|time|steps|clicks|work|setup|boilerplate)|(?:handles?|supports?|covers?) various|a (?:wide )?(?:variety|range) of(?! \d)|a lot of|lots of|plenty of|(?:large|high|heavy|huge) (?:amounts?|numbers?|volumes?|loads?|traffic)`,
  ],
  [
    "escape",
    "mild",
    anyOf(
      `(?:where|wherever|when|whenever|if|as) (?:possible|appropriate|needed|necessary|feasible|practical|relevant|reasonable|sensible|useful|time permits), ideally, and so on`,
    ),
  ],
  [
    "change",
    "mild",
    anyOf(
      `refactor(?:s|ed)?(?!${GAP} (?:into|to (?!be )w+|from|out))(?! (?:is|does|must|should|keeps|leaves)), (?:clean|tidy) up(?=(?: the)? code|$), code(?:base)? (?:is )?(?:cleaned|tidied) up, ^(?:minimi[sz]e|maximi[sz]e)(?! (?:and|button|to)), ^(?:reduced|reduction (?:in|of)|increased|fewer|less), revamp(?:ed)?, overhaul(?:ed)?, ^refine`,
    ),
  ],
  [
    "quality",
    "mild",
    `(?:ensures?|maintains?|guarantees?|provides?|achieves?|has|offers?|delivers?|promotes?|prioriti[sz]es?|preserves?) (?:\\w+ )?${ILITY}`,
  ],

  [
    "standard",
    "weak",
    `${FOLLOW}(?! (?:the )?existing)${GAP} (?:conventions?|standards?|guidelines?|patterns?|principles|style(?: guides?)?|requirements|targets|goals?|vision|objectives)`,
  ],
  [
    "bare-works",
    "weak",
    anyOf(String.raw`(?:works?|working|functions?|functioning|functional|behaves?|operates?|operational)(?: (?:as (?:expected|intended|designed)|correctly|properly|fine))?,
    as (?:expected|intended|designed|described|planned|desired|before|it should), (?<=^(?:the |all )?(?:code|features?|functionality|implementation|everything|work) (?:is |are )?(?:fully )?)(?:implemented|completed?)(?=\.?$), ok, okay, fine, done, finished, (?:is|are) ready, (?:no|without) (?:\w+ )?(?:issues|problems|bugs|surprises), nothing (?:breaks|is broken)`),
  ],
  [
    "manner",
    "weak",
    `correctly|properly|correct|reliably|securely|safely|consistently|accurately|clearly|cleanly|normally|handled|handles?`,
  ],
  ["quality", "weak", OF_THE_WHOLE],
  [
    "topic",
    "weak",
    `${ILITY}|${anyOf(`performance, security, accessibility, a11y, quality, responsiveness, compatibility, consistency, handling, edge cases,
    design, ui, styling, efficiency, speed, integrity, assurance,
    (?:logging|monitoring|optimi[sz]ations?|refactoring|clean-?up|testing|documentation|seo|privacy|validation|caching|i18n)(?=.?$|,| and )`)}`,
  ],
];
