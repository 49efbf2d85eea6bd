import { anyOf, LITERAL } from "./vocabulary.ts";

export const DEGREE = anyOf(
  String.raw`\w+ly, very, more, less, much, too, not, still, also, always, all, both, as, super, quite`,
);
export const LINK =
  anyOf(String.raw`is, are, be, been, was, were, being, remains?, stays?, becomes?, seems?, looks?, sounds?, appears?,
  kept, made, it's, (?:make|keep)s?(?: [\w-]+){1,3}(?<! (?:their|its|the))`);
/** What may follow an adjective that describes no noun after it. */
export const NO_NOUN = String.raw`(?= *(?:$|[\n.;:!()]|(?:,| and| or| &)(?: and)? [\w-]+ *(?:$|[\n.;:!(])| (?:enough|across|throughout|on|in|for|to|with|at|under|during|when|even|and (?:easy|well|follows?))\b))`;

export const TASTE =
  anyOf(String.raw`(?:un)?intuitive, (?:user|developer|beginner|mobile|touch|seo|dev)[ -]friendly, friendl(?:y|ier),
  beautiful, pretty, elegant, attractive, appealing, pleasant, pleasing, delightful, enjoyable, engaging, fun, immersive,
  satisfying, polished, sleek, slick, stylish, nicer?, good, great, excellent, amazing, awesome, decent,
  comfortable, convenient, ergonomic, effortless, frictionless, painless, seamless, straightforward, simpler,
  eas(?:y|ier), clear(?:er)?, unclear, obvious, self-(?:explanatory|documenting), understandable, comprehensible, digestible,
  helpful, useful, meaningful, informative, actionable, insightful, valuable, compelling, concise, coherent, cohesive,
  confusing, (?:un)?cluttered, overwhelming, (?:un|non-?)?(?:obtrusive|intrusive), distracting, annoying, jarring, awkward,
  clunky, ugly, tidy, neat, cleaner, clean(?<!${LITERAL} \w+ clean)(?=,| and | (?:code|ui|design|layout|interface|look|palette|aesthetic|typography|structure|abstractions?)| separation), tasteful, harmonious, welcoming, inviting, approachable,
  trustworthy, discoverable, scannable, believable, convincing, realistic, impressive, eye-catching, memorable,
  eas(?:y|ier)-to-\w+, relatable, celebratory, upbeat, encouraging, supportive, polite, courteous, conversational(?= (?:tone|language|style)), gentle, tactile, luxurious, cinematic, cozy, evocative, sophisticated, captivating, stunning, gorgeous, striking, exciting, entertaining, rewarding, motivating,
  inspiring, reassuring, empathetic, respectful, playful, charming, lifelike, authentic(?= (?:feel|look|voice|experience)), aesthetic(?:al)?,
  [a-z]+-friendly, [a-z]+-looking, (?:natural|human)[ -](?:sounding|like), hassle-free, stress-free, glanceable, skimmable, learnable, navigable,
  unambiguous, succinct, persuasive, credible, plausible, thoughtful, boring, tedious, cumbersome, cramped, crowded, cryptic, spammy,
  disruptive, non-?disruptive, surprising, unsurprising, best(?= (?:possible|experience|user experience))`);
export const QUALITY = anyOf(String.raw`fast(?:er)?, quicker, speedy, snappy, sluggish, laggy, janky, smooth(?:er)?,
  performant, (?:in)?efficient, (?:cost-)?effective, optimal, scalable, maintainable, extensible, extendable,
  flexible, modular, testable, robust, reliable, resilient, dependable, rock[ -]solid, bulletproof, fault[ -]tolerant,
  highly available, future[ -]proof, (?:production|enterprise|prod)[ -](?:ready|grade|quality), world[ -]class,
  best[ -]in[ -]class, state[ -]of[ -]the[ -]art, (?:high|top|good)[ -](?:quality|performance), bug[ -]free, flawless,
  well[ -](?:\w{3,}ed|written|thought|laid|built), loosely coupled, intelligent, sustainable, affordable, timely,
  adaptable, generali[sz]able, versatile, evolvable, debuggable, understandable, blazing, lightning[ -]fast, buttery, choppy, glitchy, brittle, fragile, hacky,
  battle[ -]tested, (?:professional|commercial|publication|studio|industry)[ -](?:grade|quality|ready), (?:memory|resource|cost|energy)[ -]efficient,
  future[ -]ready, top[ -]notch, superior, outstanding(?= (?:quality|performance|experience))`);
export const AMOUNT = anyOf(`(?:un)?reasonable, (?:un)?acceptable, (?:in)?adequate, sufficient, satisfactory, tolerable,
  manageable, negligible, excessive, comprehensive, thorough, extensive, ample, generous, exhaustive, in-depth, modest, moderate(?= *$), undue, needless`);
export const MANNER = anyOf("appropriate, suitable, sensible, sane, graceful");
/** Exact of some subjects ("the sort is stable", "the field is readable") and vague of a whole. */
export const OF_THE_WHOLE =
  anyOf(`clean, secure, safe, stable, accessible, usable, readable, legible, consistent, responsive,
  reusable, portable, observable, accurate, relevant, predictable, compatible, compliant, organi[sz]ed, dry, smart,
  low, high, small, strong, rich, powerful, instant(?:aneous)?, balanced`);
export const MEASURE =
  anyOf(`performance, latency, speed, times?, usage, consumption, footprint, overhead, costs?, load,
  throughput, complexity, duplication, debt, size, coverage, quality, accuracy, reliability, efficiency, productivity,
  satisfaction, engagement, retention, conversions?, adoption, rates?, friction, effort, burden, noise, risk, confusion,
  tickets, complaints, flakiness, clutter, awareness, readability, maintainability, usability, security, safety, stability, churn, toil, overhead, downtime, impact, boilerplate, coupling, availability, confidence, visibility, traffic`);
export const ILITY =
  anyOf(String.raw`(?:maintain|read|scal|us|test|reli|reus|st|observ|discover|port)ability, (?:extens|flex|leg)ibility,
  robustness, resilience, clarity, simplicity, ease of \w+, code quality, (?:user|developer) experience, ux, dx,
  look and feel, separation of concerns, high availability`);
export const GAP = String.raw`(?: [\w/'${LITERAL}-]+){0,6}?`;
export const CHANGED = anyOf("improved, enhanced, optimi[sz]ed, streamlined, simplified, better");
/** Nouns too broad for an adjective before them to be a side remark. */
export const BROAD = String.raw`(?= (?:(?:and|user|test|error|code|visual|overall|mobile|page|scroll|state|resource|memory|\w+ and) )*(?:handling|coverage|experience|ux|ui|design|performance|architecture|structure|quality|logging|security|layout|interface|look|aesthetics?|code|way|manner|fashion|animations?|transitions?|scrolling|typography|spacing|styling|hierarchy|tone|language|navigation|interactions?|gameplay|visuals|branding|separation|abstractions?|patterns|practices|measures|safeguards|insights|recommendations|frame rates?|defaults|indexes|indexing|management|organi[sz]ation|workflows?|onboarding)\b)`;
export const CONSISTENT = String.raw`(?:consistent${BROAD}|^(?:consistent|uniform|unified)(?= (?:\w+[ /])?(?:formatting|design|colou?rs|look|tone|voice|styl\w+|theme|naming|spacing|terminology|behaviou?r|patterns))|(?<=\b(?:is|are|be|looks?|visually) )consistent(?= *(?:$|[.,;]|and |throughout))|(?<=\b(?:is|are|be) )(?:relevant|secure|usable)(?= *(?:$|[.,;]|and )))`;
/** Said of something to look at or to use, these are opinions. Of a file or a sort order they are exact. */
export const SEEN_THING =
  anyOf(`text, content, typography, fonts?, copy, labels?, charts?, graphs?, diagrams?, layouts?, ui, ux, interface, design,
  dashboard, navigation, pages?, screens?, code, codebase, docs, documentation, readme, logs, messages?, names, naming, titles?, structure,
  behaviou?r, experience, flow, system, app, application, site, performance, solution, architecture, gameplay, controls, difficulty, curve, pacing, economy`);
export const OPINION =
  anyOf(`readable, legible, usable, predictable, descriptive, organi[sz]ed, structured, clean, stable, safe, focused,
  lean, balanced, fair, practical, familiar, distinctive, premium, consistent`);
export const READER =
  anyOf(`users?, developers?, devs, engineers?, contributors?, maintainers?, reviewers?, readers?, experts, teams?, staff,
  students?, learners?, newcomers?, beginners?, visitors?, players?, customers?, stakeholders?, operators?, participants?, testers?, people, anyone`);
/** Verbs of degree or choice: "appropriately" stands in for the value. */
export const TUNE =
  "(?:siz|scal|configur|us|cach|styl|adjust|adapt|tun|spac|position|organi[sz]|structur|scop|limit|respond|react|nam|comment|log|logg|prioriti[sz]|secur|protect)(?:e|e?s|ed|ing)?";
export const TROUBLE =
  "(?:errors?|failures?|exceptions?|cases|inputs?|states?|data|conditions|scenarios|issues|timeouts)";
export const HANDLE =
  "(?:handl(?:es?|ed|ing)|manag(?:es?|ed)|deal(?:s|t)? with|behaves?|degrades?|addressed|treated|scales?)";
export const FOLLOW = anyOf(`follow(?:s|ed|ing)?, adher(?:es?|ing|ence) to, conforms? (?:to|with), meets?, respects?,
  compl(?:y|ies|iant|iance) with, (?:aligns?|aligned|consistent|in line) with, match(?:es)?, satisf(?:y|ies), upholds?`);
