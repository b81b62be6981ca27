// The built proxy with a scratch home, in front of an upstream in this process.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { Agent, createServer, request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { rclm } from './programs.mjs';

const agent = new Agent({ keepAlive: true });

for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));

/** Starts rclm with a home of its own, and gives its lines of output one at a time. */
export function startRclm(...args) {
  const home = mkdtempSync(join(tmpdir(), 'rclm-bench-'));
  const [program, ...words] = rclm(...args);
  const env = { HOME: home, TMPDIR: home, PATH: process.env.PATH };
  const child = spawn(program, words, { env, stdio: ['pipe', 'pipe', 'inherit'] });
  process.on('exit', () => {
    child.kill();
    rmSync(home, { recursive: true, force: true, maxRetries: 3 });
  });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  return { child, nextLine: async () => (await lines.next()).value };
}

/** `heard()` gives the latest body that reached the upstream. */
export async function startProxy() {
  let latest = [];
  const server = createServer({ keepAliveTimeout: 0 }, (incoming, response) => {
    const chunks = [];
    incoming.on('data', (chunk) => chunks.push(chunk));
    incoming.on('end', () => {
      latest = chunks;
      response.end('{}');
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const direct = `http://127.0.0.1:${server.address().port}`;
  const { child, nextLine } = startRclm('proxy', '--upstream', direct, '--markers', 'on');
  return { direct, base: await nextLine(), pid: child.pid, heard: () => Buffer.concat(latest) };
}

/** Gives the milliseconds until the reply has ended. */
export async function post(base, body, headers) {
  const start = performance.now();
  const [response] = await once(
    request(`${base}/v1/messages`, { method: 'POST', agent, headers }).end(body),
    'response',
  );
  await once(response.resume(), 'end');
  if (response.statusCode !== 200) throw new Error(`the reply's status was ${response.statusCode}`);
  return performance.now() - start;
}

/** Gives a function that adds a call and its result to an Anthropic history, and returns the request's body. */
export function growingHistory(name) {
  const parts = [Buffer.from(`{"messages":[${JSON.stringify({ role: 'user', content: `Task ${name}` })}`)];
  return ({ tool, input, content, failed = false }) => {
    const id = `toolu_${name}_${parts.length}`.padEnd(30, 'x');
    const call = { role: 'assistant', content: [{ type: 'tool_use', id, name: tool, input }] };
    const result = { role: 'user', content: [{ type: 'tool_result', tool_use_id: id, is_error: failed, content }] };
    parts.push(Buffer.from(`,${JSON.stringify(call)},${JSON.stringify(result)}`));
    return Buffer.concat([...parts, Buffer.from(']}')]);
  };
}
