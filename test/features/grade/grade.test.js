// One test file for the stage: a process for each subject would spend longer loading and warming up than testing.
import "./judges.cases.js";
import "./limits.cases.js";
import "./rules.cases.js";
import "./selection.cases.js";
import "./storage.cases.js";
