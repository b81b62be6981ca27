// Droid's hooks cannot replace a result. Its start hook can set variables in Droid's own process, which is enough to
// lead its shells to the start-up files.
import { appendFileSync } from 'node:fs';
import type { Adapter } from '../adapter.js';
import { agentVariables } from '../startup/environment.js';
import { type Event, followEvent } from '../startup/events.js';
import { START_VARIABLE, startOf } from '../startup/sessions.js';

interface Payload extends Event {
  /** Only at the start of a session. */
  CLAUDE_ENV_FILE?: string;
}

export const hook: Adapter<Payload> = (payload, call) => {
  if (!payload.CLAUDE_ENV_FILE) return followEvent(payload, call);
  const variables = agentVariables(call.host.name, call.env);
  // A sub-agent or a second session keeps the name of the first start, so that each sees that another is open.
  const start = startOf(call.host.name, call.env);
  if (start) variables[START_VARIABLE] = start;
  // No shell reads the file: the host takes all between the outer quotes as the value.
  const lines = Object.entries(variables).map(([name, value]) => `export ${name}='${value}'\n`);
  appendFileSync(payload.CLAUDE_ENV_FILE, lines.join(''), { mode: 0o600 });
  return followEvent(payload, { ...call, env: { ...call.env, ...variables } });
};
