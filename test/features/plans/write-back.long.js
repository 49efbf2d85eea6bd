// The same property, over many more plans.
import "./write-back.cases.js";
