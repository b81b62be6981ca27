// For a host that loads code and has many providers. The module that it is given sends a request to the proxy only
// when the host has addressed it to one of the fixed upstreams, so no request changes its destination.
import { MODEL_PATH } from '../../wire/read.js';
import { isHttpUrl, type Start } from './host-proxy.js';
import { ANTHROPIC, GOOGLE, OPENAI } from './variables.js';

const BUILT_IN = [
  ANTHROPIC,
  OPENAI,
  GOOGLE,
  'https://openrouter.ai',
  'https://api.deepseek.com',
  'https://api.groq.com',
  'https://api.mistral.ai',
  'https://api.x.ai',
];
const URL_SETTING = /"(?:baseUrl|api)"\s*:\s*"([^"]+)"/gi;

/** The endpoints that the text of a configuration names. */
export const urlsIn = (config: string): string[] => Array.from(config.matchAll(URL_SETTING), ([, url = '']) => url);

/** `ending` is what the host needs the module to export. */
export function rerouteModule(start: Start, urls: readonly string[], ending: string): string {
  const origins = new Set([...BUILT_IN, ...urls].filter(isHttpUrl).map((url) => new URL(url).origin));
  const routes = Object.fromEntries([...origins].map((origin) => [origin, start.route(origin)]));
  return `const ROUTES = ${JSON.stringify(routes)};

const rerouting = (send) =>
  Object.assign((input, init) => {
    const url = new URL(input.url ?? input, 'file:///');
    if (!ROUTES[url.origin] || !${MODEL_PATH}.test(url.pathname)) return send(input, init);
    const proxied = ROUTES[url.origin] + url.pathname + url.search;
    return send(input.url ? new Request(proxied, input) : proxied, init);
  }, send);

// The host may install another fetch later.
let current = rerouting(globalThis.fetch);
Object.defineProperty(globalThis, 'fetch', {
  configurable: true,
  get: () => current,
  set: (send) => (current = rerouting(send)),
});

${ending}
`;
}
