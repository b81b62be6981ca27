// What the proxy and `compact` know of a host.
import type { IncomingHttpHeaders } from 'node:http';
import type { Call } from '../../model/call.js';
import type { ToolCall } from '../../wire/request.js';
import type { Frame } from '../frames.js';
import type { Host } from '../host.js';

export interface HostProxy {
  /** Matches the User-Agent of its requests. */
  userAgent?: RegExp;
  /** It marks every failed call in the request, so one with no mark has succeeded. */
  marksFailures?: boolean;
  /** For a call whose kind the tool's name does not give, such as a script. */
  classify?(call: ToolCall): Partial<Call> | undefined;
  /** Splits a result as the model gets it. Undefined when the text has no frame of this host's. */
  frame(text: string, call: Partial<Call>, failed: boolean): ResultFrame | undefined;
  /** Points the host at the proxy. Throws when that cannot be done. */
  launch(start: Start): Launch;
}

export type ProxiedHost = Host & HostProxy;

export interface ResultFrame extends Frame {
  /** Set when the body is a JSON object with the output in these fields. */
  fields?: string[];
}

/** For a result that holds only the host's or the user's words. */
export const allFrame = (text: string): Frame => ({ head: text, body: '', tail: '' });

/** A base URL, or a choice between fixed ones for each request. */
export type Upstream = string | ((path: string, headers: IncomingHttpHeaders) => string);

/** An agent that is about to start. */
export interface Start {
  args: readonly string[];
  env: NodeJS.ProcessEnv;
  cwd: string;
  /** Gives a base URL of the proxy that leads to this upstream alone. `isPublic`: other users will see the URL. */
  route(upstream: Upstream, options?: { isPublic: boolean }): string;
  /** Writes a private file that lasts as long as the agent, and gives its path. */
  file(name: string, content: string): string;
}

export interface Launch {
  /** In place of the given ones. */
  args?: readonly string[];
  /** Added to the given ones. */
  env?: Record<string, string>;
}

export const isHttpUrl = (text: string): boolean => /^https?:\/\//i.test(text) && URL.canParse(text);

/** Each value that the arguments give a flag, and the index of the word after it. */
export function flagValues(args: readonly string[], ...names: string[]): { value: string; end: number }[] {
  const options = args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
  return options.flatMap((word, at) => {
    if (names.includes(word)) return { value: options[at + 1] ?? '', end: at + 2 };
    const name = names.find((flag) => word.startsWith(flag.startsWith('--') ? `${flag}=` : flag));
    return name ? { value: word.slice(name.length).replace(/^=/, ''), end: at + 1 } : [];
  });
}
