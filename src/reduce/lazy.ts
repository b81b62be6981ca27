/** Most outputs are too small to need the readers, so they are loaded only when one does. */
export const loadReducers = (): typeof import('./afresh.js') => require('./afresh.js');
