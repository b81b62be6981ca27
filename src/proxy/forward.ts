// Passes a request to its upstream, and the reply back as it arrives.
import { readFileSync } from 'node:fs';
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Duplex, Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { rootCertificates } from 'node:tls';
import { type Dispatcher, EnvHttpProxyAgent } from 'undici';
import { attempt } from '../attempt.js';
import { isHttpUrl } from '../hosts/proxy/host-proxy.js';
import { UsageError } from '../usage-error.js';

/** Where a request goes. `path` includes the query. */
export interface Target {
  origin: string;
  path: string;
  /** From a user name and password in the upstream's URL. */
  authorization?: string;
}

/** These describe one connection, and each side sets its own. */
const HOP_HEADERS = /^(?:connection|keep-alive|proxy-.*|te|trailer|transfer-encoding|upgrade|host|expect)$/i;
const BODY_HEADERS = /^content-(?:length|encoding)$/i;
/** The variables through which agents in Node, Rust and Python are given more authorities to trust. */
const CA_VARIABLE = /^(?:NODE_EXTRA_CA_CERTS|SSL_CERT_FILE|\w+_CA_(?:BUNDLE|CERTIFICATE))$/;

/** It honours `HTTPS_PROXY`, `HTTP_PROXY` and `NO_PROXY`, and follows no redirect. */
export function openUpstreams(env: NodeJS.ProcessEnv): Dispatcher {
  const files = Object.entries(env).flatMap(([name, path]) => (CA_VARIABLE.test(name) && path) || []);
  const extra = files.flatMap((path) => attempt(() => readFileSync(path, 'utf8')) ?? []);
  return new EnvHttpProxyAgent({
    httpProxy: gatewayIn(env, 'HTTP_PROXY'),
    httpsProxy: gatewayIn(env, 'HTTPS_PROXY'),
    connect: extra.length > 0 ? { ca: [...rootCertificates, ...extra] } : undefined,
    // A model may think for many minutes. The client decides when to give up.
    headersTimeout: 0,
    bodyTimeout: 0,
  });
}

/** The user's own HTTP proxy, or ''. As in curl, the name may be in lower case, and `host:3128` means HTTP. */
function gatewayIn(env: NodeJS.ProcessEnv, name: string): string {
  const given = env[name.toLowerCase()] || env[name];
  if (!given) return '';
  const url = given.includes('://') ? given : `http://${given}`;
  // The value may hold a password, so the error does not quote it.
  if (!isHttpUrl(url)) throw new UsageError(`${name} must be an http(s) URL; rclm cannot forward through SOCKS`);
  return url;
}

export function targetOf(upstream: string, { pathname, search }: URL): Target {
  const base = new URL(upstream);
  const query = [base.search, search].filter(Boolean).map((part) => part.slice(1));
  const path = base.pathname.replace(/\/$/, '') + pathname + (query.length > 0 ? `?${query.join('&')}` : '');
  const login = base.username && Buffer.from(decodeURIComponent(`${base.username}:${base.password}`));
  return { origin: base.origin, path, authorization: login ? `Basic ${login.toString('base64')}` : undefined };
}

export async function forward(
  upstreams: Dispatcher,
  target: Target,
  request: IncomingMessage,
  response: ServerResponse,
  { body, isRewritten }: { body?: Buffer | Readable; isRewritten?: boolean },
): Promise<void> {
  if (response.destroyed) return;
  const gone = new AbortController();
  response.on('close', () => gone.abort());
  const headers = headersFor(target, request);
  const reply = await upstreams.request({
    origin: target.origin,
    path: target.path,
    method: request.method as Dispatcher.HttpMethod,
    headers: isRewritten ? without(BODY_HEADERS, headers) : headers,
    body,
    signal: gone.signal,
    responseHeaders: 'raw',
  } as Dispatcher.RequestOptions);
  response.writeHead(reply.statusCode, without(HOP_HEADERS, reply.headers as unknown as string[])).flushHeaders();
  await pipeline(reply.body, response);
}

/** Joins a WebSocket to the upstream's, unread. */
export async function forwardUpgrade(
  upstreams: Dispatcher,
  target: Target,
  request: IncomingMessage,
  socket: Duplex,
): Promise<void> {
  const options = { ...target, protocol: request.headers.upgrade, headers: headersFor(target, request) };
  const reply = await upstreams.upgrade(options);
  const lines = Object.entries(reply.headers).flatMap(([name, value]) =>
    [value].flat().map((one) => `${name}: ${one}`),
  );
  socket.write(['HTTP/1.1 101 Switching Protocols', ...lines, '', ''].join('\r\n'));
  await Promise.allSettled([pipeline(socket, reply.socket), pipeline(reply.socket, socket)]);
}

function headersFor({ authorization }: Target, { rawHeaders, headers }: IncomingMessage): string[] {
  const login = authorization && !headers.authorization ? ['authorization', authorization] : [];
  return [...without(HOP_HEADERS, rawHeaders), ...login];
}

/** `headers` holds names and values in turn. */
const without = (names: RegExp, headers: readonly string[]): string[] =>
  headers.filter((_item, at) => !names.test(headers[at - (at % 2)] as string));
