import type { Route } from '../route.js';

/** An unknown agent may run a command for its own use, and parse what comes back. */
export const route: Route = ({ script }) => ({ line: script, reader: 'parser' });
