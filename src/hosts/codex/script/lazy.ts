/** The JavaScript parser is large, so it is loaded only when there is a script to read. */
export const loadScriptReader = (): typeof import('./read.js') => require('./read.js');
