// The same property, over many more goals.
import "./round-trip.cases.js";
