// The real paths of the scripts that start each runner, below a node_modules folder.

/** Create React App starts Jest inside its own script. */
export const JEST_ENTRY = /[\\/](?:bin[\\/]jest|react-scripts[\\/]scripts[\\/]test)\.js$/;
export const VITEST_ENTRY = /[\\/]vitest\.mjs$/;
export const MOCHA_ENTRY = /[\\/](?:bin[\\/]_?mocha(?:\.c?js)?|mocha[^\\/]*[\\/]lib[\\/]cli[\\/]cli\.js)$/;
