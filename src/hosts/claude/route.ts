import { capsOf } from '../../model/host.js';
import type { Route } from '../route.js';
import { claude } from './host.js';
import { typedLine } from './prefix.js';

/** The prefix cannot tell an agent from its sub-agents, so it names no session. The result hook refers back. */
export const route: Route = ({ script }) => {
  const line = typedLine(script);
  return line === undefined ? undefined : { line, reader: 'model', cap: capsOf(claude) };
};
