// What the proxy answers by itself.
import type { IncomingMessage, ServerResponse } from 'node:http';
import { recall } from '../archive/recall.js';
import { compactBody } from '../compact/compact.js';
import { liveContext } from '../compact/context.js';
import { resolveOptions } from '../compact/options.js';
import { DEFAULT_DAYS, summarise } from '../report/stats/summarise.js';
import { readDays } from '../stats/journal.js';
import { recordTakeBack } from '../stats/record.js';
import { decode, MAX_BODY_BYTES, readBody } from './body.js';

export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

const JSON_TYPE = 'application/json';

/** False when the request is for the upstream. */
export async function answerItself(
  request: IncomingMessage,
  response: ServerResponse,
  { pathname }: URL,
  { env, markers }: { env: NodeJS.ProcessEnv; markers: boolean },
): Promise<boolean> {
  const answer = async (type: string, faultStatus: number, make: () => Promise<string> | string | Buffer) => {
    try {
      const body = await make();
      response.writeHead(200, { 'content-type': type, 'x-content-type-options': 'nosniff' }).end(body);
      return true;
    } catch (error) {
      throw error instanceof Refusal ? error : new Refusal(faultStatus, (error as Error).message);
    }
  };
  const line = `${request.method} ${pathname}`;
  const id = /^GET \/recall\/([^/]+)$/.exec(line)?.[1];
  if (id) return answer('text/plain; charset=utf-8', 404, () => recallOutput(id, env));
  if (line === 'GET /stats')
    return answer(JSON_TYPE, 500, () => JSON.stringify(summarise(readDays(env), DEFAULT_DAYS)));
  if (line === 'POST /compact') return answer(JSON_TYPE, 400, () => compactRequest(request, env, markers));
  return false;
}

function recallOutput(id: string, env: NodeJS.ProcessEnv): Buffer {
  // `last` could be the output of another agent in the same project.
  if (id === 'last') throw new Error('the id must be the hex digits from a recall note');
  const found = recall(id, { env });
  recordTakeBack({ env, shown: found.bytes, id: found.id });
  return found.bytes;
}

async function compactRequest(request: IncomingMessage, env: NodeJS.ProcessEnv, markers: boolean): Promise<string> {
  const body = await readBody(request);
  if (!Buffer.isBuffer(body)) {
    body.resume();
    throw new Refusal(413, `the body is larger than ${MAX_BODY_BYTES / 1e6} MB`);
  }
  const text = new TextDecoder('utf-8', { fatal: true }).decode(decode(body, request.headers['content-encoding']));
  return (await compactBody(text, resolveOptions({ markers: markers ? 'on' : 'off' }), liveContext({ env }))).body;
}
