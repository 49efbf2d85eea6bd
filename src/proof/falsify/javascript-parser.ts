// The bundle gives a CommonJS library no named exports through import(), so it is loaded by way of this file.
export { parse } from "@babel/parser";
