import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse, STATUS_CODES } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Duplex } from 'node:stream';
import { attempt } from '../attempt.js';
import type { ProxiedHost, Upstream } from '../hosts/proxy/host-proxy.js';
import { MODEL_PATH } from '../wire/read.js';
import { newSecret } from './address.js';
import { decode, readBody } from './body.js';
import type { ChooseOptions } from './choose.js';
import { answerItself, Refusal } from './endpoints.js';
import { forward, forwardUpgrade, openUpstreams, type Target, targetOf } from './forward.js';
import { openRewriter } from './rewrite.js';

export interface ProxyOptions extends ChooseOptions {
  /** 0 for any that is free. */
  port: number;
  /** Default: the host that each request names as its user agent. */
  host?: ProxiedHost;
}

export interface Route {
  /** Absent when the proxy only answers by itself. */
  upstream?: Upstream;
  /** The first part of the URL's path. Default: a new one. */
  secret?: string;
  /** Set for a URL that others can see, as on a command line. It gives no way to the user's data. */
  onlyForwards?: boolean;
}

export interface RunningProxy {
  /** Gives the base URL that leads to the route's upstream. */
  add(route: Route): string;
  /** Whether a request to a model has come through. */
  wasUsed(): boolean;
  close(): void;
}

export const LOOPBACK = '127.0.0.1';
const OWN_HOST = /^(?:127\.0\.0\.1|localhost)(?::\d+)?$/i;

export async function startProxy(options: ProxyOptions): Promise<RunningProxy> {
  const routes = new Map<string, Route>();
  const upstreams = openUpstreams(options.env);
  const rewrite = openRewriter(options);
  let wasUsed = false;

  async function serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { route, url } = admit(request, routes);
    if (!route.onlyForwards && (await answerItself(request, response, url, options))) return;
    const target = targetFor(route, url, request);
    const { headers } = request;
    if (request.method !== 'POST' || !MODEL_PATH.test(url.pathname)) {
      const hasBody = 'content-length' in headers || 'transfer-encoding' in headers;
      return forward(upstreams, target, request, response, { body: hasBody ? request : undefined });
    }
    wasUsed = true;
    const body = await readBody(request);
    const host = options.host ?? options.hosts.find(({ userAgent }) => userAgent?.test(headers['user-agent'] ?? ''));
    const rewritten = Buffer.isBuffer(body) && attempt(() => rewrite(decode(body, headers['content-encoding']), host));
    return forward(upstreams, target, request, response, { body: rewritten || body, isRewritten: Boolean(rewritten) });
  }

  async function upgrade(request: IncomingMessage, socket: Duplex): Promise<void> {
    const { route, url } = admit(request, routes);
    // Frames hold results without their calls or history. On this status a client goes over to HTTP at once.
    if (MODEL_PATH.test(url.pathname)) throw new Refusal(426, 'use HTTP');
    await forwardUpgrade(upstreams, targetFor(route, url, request), request, socket);
  }

  // A client may send its next request at the moment that an idle connection is closed.
  const server = createServer({ keepAliveTimeout: 0, requestTimeout: 0 }, (request, response) => {
    serve(request, response).catch((error) => refuse(response, error));
  });
  server.on('upgrade', (request, socket) => {
    socket.on('error', () => {});
    upgrade(request, socket).catch((error) => {
      const status = statusOf(error);
      socket.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nconnection: close\r\ncontent-length: 0\r\n\r\n`);
    });
  });
  await once(server.listen(options.port, LOOPBACK), 'listening');
  const { port } = server.address() as AddressInfo;
  return {
    add(route) {
      const secret = route.secret ?? newSecret();
      routes.set(secret, route);
      return `http://${LOOPBACK}:${port}/${secret}`;
    },
    wasUsed: () => wasUsed,
    close: () => void server.close(),
  };
}

/** The request's route, and its URL without the secret. */
function admit({ url: given, headers }: IncomingMessage, routes: Map<string, Route>): { route: Route; url: URL } {
  const isFromPage = headers.origin !== undefined || (headers['sec-fetch-site'] ?? 'none') !== 'none';
  if (isFromPage || !OWN_HOST.test(headers.host ?? '')) throw new Refusal(403, 'requests from web pages are refused');
  const url = new URL(given ?? '/', `http://${LOOPBACK}`);
  const [, secret = '', ...rest] = url.pathname.split('/');
  const route = routes.get(secret);
  if (!route) throw new Refusal(404, 'this is not the base URL that the proxy printed');
  url.pathname = `/${rest.join('/')}`;
  return { route, url };
}

function targetFor({ upstream }: Route, url: URL, { headers }: IncomingMessage): Target {
  if (!upstream) throw new Refusal(404, 'it was started without --upstream');
  return targetOf(typeof upstream === 'string' ? upstream : upstream(url.pathname, headers), url);
}

const statusOf = (error: unknown): number => (error instanceof Refusal ? error.status : 502);

function refuse(response: ServerResponse, error: NodeJS.ErrnoException): void {
  // A reply that broke off must not look complete.
  if (response.headersSent) return void response.destroy();
  const cause = error instanceof Refusal ? error.message : `the upstream failed: ${error.message || error.code}`;
  const body = { type: 'error', error: { type: 'proxy_error', message: `rclm proxy: ${cause}` } };
  response.writeHead(statusOf(error), { 'content-type': 'application/json' }).end(JSON.stringify(body));
}
