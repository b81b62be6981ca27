// Puts each result's form into a body. Most of a body is the bytes of the one before it, and those are not read again.
import { LRUCache } from 'lru-cache';
import { attempt } from '../attempt.js';
import type { ProxiedHost } from '../hosts/proxy/host-proxy.js';
import { readRequest } from '../wire/read.js';
import { opensModelTurn, type Request } from '../wire/request.js';
import { type Span, spansOf, splice } from '../wire/spans.js';
import { type ChooseOptions, HELD_CONVERSATIONS, openChooser } from './choose.js';
import { beforeAll, type Earlier, identifyResults } from './identify.js';

/** Undefined when the body is to go as it came. Throws for one that cannot be read. */
export type Rewrite = (body: Buffer, host?: ProxiedHost) => Buffer | undefined;

/** The start of an earlier body, up to one of its messages. */
interface Prefix {
  raw: Buffer;
  sent: Buffer;
  /** Where its first message starts. */
  listStart: number;
  earlier: Earlier;
  /** When its results were last looked up. */
  time: number;
}

/** Clients move their cache marks within the model's last two turns, so a prefix ends before those. */
const UNSETTLED_TURNS = 2;
/** After this a body is read whole again, which marks its stored forms as used. */
const PREFIX_LIFE_MS = 3_600_000;
const HELD_BYTES = 128_000_000;
const NOTHING = Buffer.alloc(0);

export function openRewriter(options: ChooseOptions): Rewrite {
  const choose = openChooser(options);
  const prefixes = new LRUCache<Prefix, Prefix>({
    max: HELD_CONVERSATIONS,
    maxSize: HELD_BYTES,
    // Each buffer is a view that keeps its whole body.
    sizeCalculation: ({ raw, sent }) => raw.buffer.byteLength + sent.buffer.byteLength,
  });

  /**
   * Reads the body as if the prefix's messages were not in it, and puts their sent bytes back in front. Undefined when
   * those messages are needed after all.
   */
  function rewriteAfter(prefix: Prefix | undefined, body: Buffer, host?: ProxiedHost): Buffer | undefined {
    const listStart = prefix?.listStart ?? 0;
    const rest = prefix ? Buffer.concat([body.subarray(0, listStart), body.subarray(prefix.raw.length)]) : body;
    const request = readRequest(JSON.parse(rest.toString()));
    const pause = pauseIn(request);
    const earlier = prefix?.earlier ?? beforeAll(request);
    const { entries, atPause } = identifyResults(request, earlier, pause ?? 0);
    const chosen = choose({ request, entries, host, session: earlier.opening, isWhole: !prefix });
    if (!chosen) return undefined;

    // With one character for each byte, every other byte comes through.
    const json = rest.toString('latin1');
    const paths = [[...request.path, 0], [...request.path, pause ?? 0], ...entries.map(({ path }) => path)];
    const [first, paused, ...spans] = spansOf(json, paths) as [Span, Span, ...Span[]];
    const splices = spans.flatMap(({ start, end }, at) => {
      const text = chosen.texts[at];
      return text === undefined ? [] : { start, end, text };
    });
    const sent = Buffer.concat([
      prefix?.sent ?? NOTHING,
      Buffer.from(splice(json, splices).slice(listStart), 'latin1'),
    ]);

    if (pause !== undefined && chosen.isSettled) {
      const later = splices.filter(({ start }) => start >= paused.start);
      const rawTail = json.length - paused.start;
      const sentTail = later.reduce((length, { start, end, text }) => length + text.length - (end - start), rawTail);
      const next = {
        raw: body.subarray(0, -rawTail),
        sent: sent.subarray(0, -sentTail),
        listStart: first.start,
        earlier: atPause,
        time: prefix?.time ?? Date.now(),
      };
      if (prefix) prefixes.delete(prefix);
      prefixes.set(next, next);
    }
    return sent;
  }

  return (body, host) => {
    const isStart = ({ raw, time }: Prefix): boolean =>
      Date.now() - time < PREFIX_LIFE_MS && raw.equals(body.subarray(0, raw.length));
    const prefix = prefixes.find(isStart);
    const sent = (prefix && attempt(() => rewriteAfter(prefix, body, host))) ?? rewriteAfter(undefined, body, host);
    return sent?.equals(body) ? undefined : sent;
  };
}

/** The message before which the next prefix ends. */
function pauseIn({ messages }: Request): number | undefined {
  return [...messages.keys()].filter((index) => opensModelTurn(messages, index)).at(-UNSETTLED_TURNS);
}
