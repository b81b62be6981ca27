// `rclm reduce --jsonl`: one JSON request per line in, one reply per line out.

import { createInterface } from 'node:readline';
import { findHost, habitsOfTool } from './hosts/all.js';
import { withCommands } from './hosts/transcripts/tool-kinds.js';
import { CALL_KINDS, type Call } from './model/call.js';
import type { Settings } from './settings/settings.js';
import { shorten } from './shorten.js';
import { liveSurroundings } from './surroundings.js';

interface Request extends Omit<Call, 'kind'> {
  kind: Call['kind'] | 'compaction';
  output: string;
  session?: string;
}

export async function serveRequests(
  input: NodeJS.ReadableStream,
  output: NodeJS.WritableStream,
  settings: Settings,
): Promise<void> {
  let number = 0;
  for await (const line of createInterface({ input, crlfDelay: Number.POSITIVE_INFINITY })) {
    number++;
    if (line.trim() === '') continue;
    let reply: object;
    try {
      reply = answer(readRequest(line), settings);
    } catch (error) {
      reply = { error: `line ${number}: ${(error as Error).message}` };
    }
    output.write(`${JSON.stringify(reply)}\n`);
  }
}

function answer({ kind, command, exit, agent, tool, input, output, session }: Request, settings: Settings): object {
  const surroundings = liveSurroundings({ settings, session });
  if (kind === 'compaction') {
    surroundings.conversation?.reset();
    return {};
  }
  // Recorded output saves nobody any tokens, so it stays out of the statistics. A projection goes in the reply.
  let projected: string | undefined;
  const call = withCommands(
    { kind, command, exit, agent, tool, input, host: findHost(agent), habits: habitsOfTool(tool) },
    tool,
    input,
  );
  const { shown, changed, id } = shorten(call, Buffer.from(output), {
    ...surroundings,
    record: (_call, delivery) => {
      if (settings.mode === 'observe') projected = delivery.shown.toString();
    },
  });
  return changed ? { output: shown.toString(), id } : { output, projected };
}

function readRequest(line: string): Request {
  // `trim` also drops a byte-order mark.
  const request = JSON.parse(line.trim());
  const expect = (field: string, what: string, isValid: boolean): void => {
    if (!isValid)
      throw new Error(`"${field}" must be ${what}, got ${JSON.stringify(request?.[field])?.slice(0, 80) ?? 'nothing'}`);
  };
  const kinds = [...CALL_KINDS, 'compaction'];
  expect('kind', `one of ${kinds.join(', ')}`, kinds.includes(request?.kind));
  expect('session', 'text', typeof (request.session ?? '') === 'string');
  if (request.kind === 'compaction') return request;
  expect('output', 'text', typeof request.output === 'string');
  expect('command', 'text', request.kind !== 'shell' || typeof request.command === 'string');
  expect('exit', 'a whole number or null', Number.isInteger(request.exit ?? 0));
  return request;
}
