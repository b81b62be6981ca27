// The built proxy, in front of an upstream that the test plays.
import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { createSandbox } from '../support/sandbox.js';

export async function listening(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return server.address().port;
}

export async function startUpstream(reply = (response, _request) => response.end('{}'), create = createServer) {
  const heard = [];
  const server = create(async (incoming, response) => {
    const { method, url, headers } = incoming;
    heard.push({ method, url, headers, body: await buffer(incoming) });
    reply(response, incoming);
  });
  const port = await listening(server);
  return { server, heard, port, url: `http://127.0.0.1:${port}` };
}

/** `before` is a shell line that runs first. */
export async function serve(flags: string[], { sandbox = createSandbox(), env = {}, before = '' } = {}) {
  const running = sandbox.start(['sh', '-c', `${before}\nexec rclm proxy "$@"`, 'sh', ...flags], { env });
  onTestFinished(() => void running.child.kill());
  const [base] = (await running.waitFor(/\n/)).split('\n');
  return { ...running, sandbox, base };
}

/** Resolves once the reply's headers have come. */
export function send(url, body?, { headers = {}, method = body ? 'POST' : 'GET', ...options } = {}) {
  const outgoing = request(url, { method, headers, agent: false, ...options });
  outgoing.end(Buffer.isBuffer(body) || typeof body !== 'object' ? body : JSON.stringify(body));
  return once(outgoing, 'response').then(([response]) => response);
}
