// One test file for the stage: a process for each subject would spend longer loading and warming up than testing.
import "./command.cases.js";
import "./interview.cases.js";
import "./limits.cases.js";
import "./properties.cases.js";
import "./sheet.cases.js";
import "./validate.cases.js";
import "./words.cases.js";
