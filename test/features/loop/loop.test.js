// One test file, since loading the sources for each costs more than its cases do.
import "./infer.cases.js";
import "./read.cases.js";
import "./round-trip.cases.js";
import "./design.cases.js";
import "./export.cases.js";
