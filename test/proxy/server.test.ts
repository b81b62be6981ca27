import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import { connect } from 'node:net';
import { join } from 'node:path';
import { json, text } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { MAX_BODY_BYTES } from '../../src/proxy/body.js';
import { anthropic, bash, fixture, resultsOf } from '../compact/bodies.js';
import { hasProgram } from '../support/programs.js';
import { createSandbox } from '../support/sandbox.js';
import { listening, send, serve, startUpstream } from './serving.js';

const passes = fixture('pytest/pass-verbose');
const runs = (count) =>
  anthropic(['go', ...Array.from({ length: count }, (_, at) => bash(`pytest -v t${at}`, passes))]);
const resultsHeard = ({ heard }) => heard.map(({ body }) => resultsOf(JSON.parse(body)));

async function proxied(reply?, options?) {
  const upstream = await startUpstream(reply);
  const proxy = await serve(['--upstream', `${upstream.url}/v1`, '--markers'], options);
  return { upstream, ...proxy, messages: `${proxy.base}/messages` };
}

test('it shortens a request, passes the key on without keeping it, and answers recall and stats', async () => {
  const { upstream, base, sandbox, child, result } = await proxied();
  expect(base).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/[0-9a-f]{32}$/);
  await send(`${base}/messages?beta=true`, runs(1), { headers: { 'x-api-key': 'sk-dummy-key' } });
  const [{ url, headers, body }] = upstream.heard;
  expect(url).toBe('/v1/messages?beta=true');
  expect(headers).toMatchObject({ 'x-api-key': 'sk-dummy-key', 'content-length': `${body.length}` });

  const id = /rclm recall (\w+)/.exec(body)[1];
  expect(await text(await send(`${base}/recall/${id}`))).toBe(passes);
  for (const unknown of ['last', '0123456789ab'])
    expect((await send(`${base}/recall/${unknown}`)).statusCode).toBe(404);
  expect(await json(await send(`${base}/stats`))).toMatchObject({ total: { calls: 1 } });

  child.kill();
  expect(await result).toMatchObject({ stdout: `${base}\n`, stderr: '' });
  const files = readdirSync(sandbox.home, { recursive: true }).map((name) => join(sandbox.home, name));
  const stored = files.filter((path) => statSync(path).isFile()).map((path) => readFileSync(path, 'latin1'));
  expect(stored.join()).not.toContain('sk-dummy-key');
});

test('POST /compact needs no upstream, and leaves nothing out unless markers are on', async () => {
  const { base } = await serve(['--port', '0']);
  const [folded] = resultsOf(await json(await send(`${base}/compact`, runs(1))));
  expect(folded.length).toBeLessThan(passes.length);
  expect(folded.match(/PASSED/g)).toEqual(passes.match(/PASSED/g));
  const refused = await send(`${base}/compact`, '{"prompt": "Once"}');
  expect([refused.statusCode, await text(refused)]).toEqual([400, expect.stringContaining('not read')]);
});

describe('it fails open', () => {
  test('for a body that it cannot read, and for any other path', async () => {
    const { upstream, base, messages } = await proxied();
    const whole = JSON.stringify(runs(1));
    const sent = [whole.slice(0, -1), '{"other": 1}', '['.repeat(100_000), whole, whole, ''];
    for (const body of sent.slice(0, 3)) await send(messages, body);
    await send(messages, whole, { headers: { 'content-encoding': 'unknown' } });
    await send(`${messages}/count_tokens`, whole);
    await send(`${base}/models?limit=2`);
    expect(upstream.heard.map(({ body }) => `${body}`)).toEqual(sent);
    expect(upstream.heard.at(-1)).toMatchObject({ method: 'GET', url: '/v1/models?limit=2' });
  });

  test('for a body past the limit', async () => {
    const { upstream, messages } = await proxied();
    const body = Buffer.alloc(MAX_BODY_BYTES + 1_000_000, ' ');
    body.write(JSON.stringify(runs(1)));
    await send(messages, body);
    expect(upstream.heard[0].body.equals(body)).toBe(true);
  }, 60_000);

  test('on a full disk, where stored forms are still replayed', async () => {
    const { upstream, messages, sandbox } = await proxied();
    await send(messages, runs(1));
    const full = await serve(['--upstream', upstream.url, '--markers', 'on'], { sandbox, before: 'ulimit -f 0' });
    await send(`${full.base}/messages`, runs(2));
    const [[first], second] = resultsHeard(upstream);
    expect(first).toContain('rclm recall');
    expect(second).toEqual([first, passes]);
  });
});

test('after kill -9, the same URL works and the history is the same', async () => {
  const upstream = await startUpstream();
  const spare = createServer();
  const port = await listening(spare);
  await once(spare.close(), 'close');
  const flags = ['--upstream', upstream.url, '--port', `${port}`];
  const first = await serve([...flags, '--markers']);
  await send(`${first.base}/messages`, runs(1));
  first.child.kill('SIGKILL');
  await first.result;
  await serve(flags, { sandbox: first.sandbox, env: { RCLM_MODE: 'off' } });
  await send(`${first.base}/messages`, runs(2));
  const [[shortened], later] = resultsHeard(upstream);
  expect(shortened).toContain('rclm recall');
  expect(later).toEqual([shortened, passes]);
});

test('it reads compressed bodies', async () => {
  const { upstream, messages } = await proxied();
  const body = Buffer.from(JSON.stringify(runs(1)));
  // A zstd frame with a window of 128 KiB and one block that is stored as it is.
  const zstd = Buffer.concat([Buffer.from('28b52ffd0038000000', 'hex'), body]);
  zstd.writeUIntLE((body.length << 3) | 1, 6, 3);
  await send(messages, zstd, { headers: { 'content-encoding': 'zstd' } });
  await send(messages, gzipSync(body), { headers: { 'content-encoding': 'gzip' } });
  expect(resultsHeard(upstream)).toEqual(Array(2).fill([expect.stringContaining('rclm recall')]));
  expect(upstream.heard[0].headers['content-encoding']).toBeUndefined();
});

describe('replies', () => {
  test('keep their status, headers and bytes, and a redirect is not followed', async () => {
    const statuses = [429, 307];
    const headers = {
      'retry-after': '7',
      location: '/elsewhere',
      'set-cookie': ['a=1', 'b=2'],
      'content-encoding': 'gzip',
    };
    const { upstream, messages } = await proxied((response) =>
      response.writeHead(statuses.shift(), headers).end('as is'),
    );
    for (const status of [429, 307]) {
      const reply = await send(messages, runs(1));
      expect([reply.statusCode, await text(reply)]).toEqual([status, 'as is']);
      expect(reply.headers).toMatchObject(headers);
    }
    expect(upstream.heard.map(({ body }) => body)).toEqual([upstream.heard[0].body, upstream.heard[0].body]);
  });

  test('arrive piece by piece, and one that is reset does not look complete', async () => {
    const { upstream, messages } = await proxied((response) => response.write('first'));
    const [[, open], reply] = await Promise.all([once(upstream.server, 'request'), send(messages, runs(1))]);
    expect(`${await once(reply, 'data')}`).toBe('first');
    open.socket.resetAndDestroy();
    await expect(text(reply)).rejects.toThrow('aborted');
  });

  test('are 502 when the upstream resets first, and the next request works', async () => {
    let count = 0;
    const { messages } = await proxied((response) => (count++ ? response.end() : response.socket.resetAndDestroy()));
    const reply = await send(messages, runs(1));
    expect([reply.statusCode, await text(reply)]).toEqual([502, expect.stringContaining('the upstream failed')]);
    expect((await send(messages, runs(1))).statusCode).toBe(200);
  });

  test.each(['before its headers', 'in its body'])('that stall %s end when the client goes', async (when) => {
    const { upstream, base, messages } = await proxied(() => {});
    const client = request(messages, { method: 'POST' }).on('error', () => {});
    client.end(JSON.stringify(runs(1)));
    const [, response] = await once(upstream.server, 'request');
    if (when === 'in its body') {
      response.write('first');
      await once(client, 'response');
    }
    expect((await send(`${base}/stats`)).statusCode).toBe(200);
    client.destroy();
    await once(response, 'close');
  });
});

test('a WebSocket for the model is turned to HTTP, and any other is joined', async () => {
  const { upstream, base } = await proxied();
  const headers = { connection: 'Upgrade', upgrade: 'websocket' };
  expect((await send(`${base}/responses`, undefined, { headers })).statusCode).toBe(426);
  upstream.server.on('upgrade', (_request, socket) => {
    socket.write('HTTP/1.1 101 Switching Protocols\r\nconnection: Upgrade\r\nupgrade: websocket\r\n\r\n');
    socket.pipe(socket);
  });
  const [, socket] = await once(request(`${base}/realtime`, { headers }).end(), 'upgrade');
  socket.write('echo');
  expect(`${await once(socket, 'data')}`).toBe('echo');
  socket.destroy();
});

test('it lets nobody in, and keeps to its upstream', async () => {
  const { upstream, base } = await proxied();
  const other = await startUpstream();
  const { origin, pathname } = new URL(base);
  const status = async (url, options) => (await send(url, undefined, options)).statusCode;
  for (const path of ['/stats', '/v1/models', `/${'0'.repeat(32)}/stats`, `${pathname}/../models`])
    expect(await status(origin, { path })).toBe(404);
  for (const headers of [
    { origin: 'https://example.com' },
    { 'sec-fetch-site': 'cross-site' },
    { host: 'example.com' },
  ])
    expect(await status(`${base}/stats`, { headers })).toBe(403);
  expect(upstream.heard).toEqual([]);
  await status(origin, { path: `${other.url}${pathname}/models` });
  await status(origin, { path: `${pathname}//127.0.0.1:${other.port}/models` });
  expect(other.heard).toEqual([]);
});

test.skipIf(!hasProgram('openssl'))(
  'it honours HTTPS_PROXY and extra certificates, and checks the upstream',
  async () => {
    const sandbox = createSandbox();
    const [key, cert] = ['key.pem', 'cert.pem'].map((name) => join(sandbox.home, name));
    const subject = '-subj /CN=localhost -addext subjectAltName=DNS:localhost';
    const make = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes ${subject}`;
    execFileSync('openssl', [...make.split(' '), '-keyout', key, '-out', cert], { stdio: 'ignore' });
    const identity = { key: readFileSync(key), cert: readFileSync(cert) };
    const upstream = await startUpstream(undefined, (listener) => createSecureServer(identity, listener));
    const tunnels = [];
    const gateway = createServer().on('connect', ({ url }, client) => {
      tunnels.push(url);
      client.on('error', () => {}).write('HTTP/1.1 200 OK\r\n\r\n');
      client.pipe(connect(upstream.port, '127.0.0.1').on('error', () => {})).pipe(client);
    });
    const HTTPS_PROXY = `http://127.0.0.1:${await listening(gateway)}`;

    const asPeopleSetIt = { https_proxy: '', HTTPS_PROXY: HTTPS_PROXY.replace('http://', '') };

    const statuses = [];
    for (const trust of [{}, { NODE_EXTRA_CA_CERTS: cert }, { SSL_CERT_FILE: cert, ...asPeopleSetIt }]) {
      const env = { HTTPS_PROXY, ...trust };
      const { base } = await serve(['--upstream', `https://localhost:${upstream.port}`], { sandbox, env });
      statuses.push((await send(`${base}/models`)).statusCode);
    }
    expect(statuses).toEqual([502, 200, 200]);
    expect(tunnels).toEqual(Array(3).fill(`localhost:${upstream.port}`));
  },
);

test.each([
  [[], 'needs an agent after --, or --upstream'],
  [['--upstream', 'example.com'], 'must be an http(s) URL'],
  [['--upstream', 'http://127.0.0.1:1', '--', 'true'], 'not both'],
  [['--port', '70000'], 'at most 65535'],
  [['--port', '0', '--markers', 'maybe'], 'must be on or off'],
])('refuses %j', async (flags, message) => {
  const { status, stderr } = await createSandbox().start(['rclm', 'proxy', ...flags]).result;
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
});

test('it names a gateway that it cannot use, and not its password', async () => {
  const env = { HTTPS_PROXY: 'socks5://me:hunter2@127.0.0.1:1' };
  const { status, stderr } = await createSandbox().start(['rclm', 'proxy', '--port', '0'], { env }).result;
  expect([status, stderr]).toEqual([2, expect.stringContaining('HTTPS_PROXY must be an http(s) URL')]);
  expect(stderr).not.toContain('hunter2');
});
