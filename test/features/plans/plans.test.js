// One test file, since loading the sources for each costs more than its cases do.
import "./read.cases.js";
import "./formats.cases.js";
import "./limits.cases.js";
import "./write-back.cases.js";
import "./specify.cases.js";
import "./run.cases.js";
import "./faults.cases.js";
