// From a result in a request to what its tool printed, and back.
import { attempt } from '../attempt.js';
import { split, unframed } from '../hosts/frames.js';
import type { ProxiedHost, ResultFrame } from '../hosts/proxy/host-proxy.js';
import { kindAmong } from '../hosts/tools.js';
import type { CallKind } from '../model/call.js';
import { Field } from '../wire/field.js';
import { processTexts } from '../wire/process-result.js';
import type { Found } from '../wire/reading.js';
import type { ResultText, ToolCall } from '../wire/request.js';
import { replaceAt } from '../wire/spans.js';
import { identify, type KnownCall } from './calls.js';
import { isRecall } from './recall-tool.js';

export interface Knowledge {
  hosts: readonly ProxiedHost[];
  /** The one that sent the request, when that is known. */
  host?: ProxiedHost;
  /** The kinds that the user gave to tools. */
  tools: ReadonlyMap<string, CallKind>;
}

/** What a tool printed: the unit that is shortened. */
export interface Output {
  original: string;
  call: KnownCall;
  /** It is not all that its call returned. */
  partial: boolean;
}

export interface OpenResult {
  /** None when the result must stay as it is. */
  outputs: Output[];
  /** The result with these texts in place of its outputs. */
  around(texts: readonly string[]): string;
}

/** How the tools that people write themselves state a status: `Exit code: 0`, `[exit status 1]`. */
const STATUS = /(?:(?:process|command) )?(?:exit(?:ed with(?: exit)?)?|return)[ _]?(?:code|status)[:= ] ?(-?\d+)/i;
const STATUS_LINE = `[[<(]?${STATUS.source}[\\]>).]?`;
const FEW_LINES = '(?:.*\\n){0,3}?';
const OPENING = new RegExp(`^(?:${FEW_LINES}${STATUS_LINE}\\n${FEW_LINES}Output:\\n|${STATUS_LINE}\\n|)`, 'i');
const CLOSING = new RegExp(`(?:(?<=\\n)${STATUS_LINE}\\n?)?$`, 'i');
/** Half a surrogate pair would not survive the way to bytes and back. */
const ILL_FORMED = /\p{Surrogate}/u;

export const mustStay = ({ call, original }: Output): boolean => isRecall(call.tool) || ILL_FORMED.test(original);

export function openResult(result: ResultText, knowledge: Knowledge): OpenResult {
  const { text, failed = false, blocks } = result;
  if (!result.call) return { outputs: [], around: () => text };
  const { host } = knowledge;
  const { known, makers } = knowCall(result.call, knowledge);
  const hostFrame = (block: string): ResultFrame | undefined =>
    host ? host.frame(block, known, failed) : makers.map((maker) => maker.frame(block, known, failed)).find(shows);

  const framed = hostFrame(text);
  const isOwnShell = !host && !framed && known.kind === 'shell';
  const frame: ResultFrame = framed ?? (isOwnShell ? statusFrame(text) : unframed(text));
  const { head, body, tail, fields } = frame;
  const inJson = fields || isOwnShell ? printedInJson(body, fields) : [];
  const stated = inJson[0]?.exit ?? result.exit ?? frame.exit;
  // A result that is not marked as an error may still be a failed command's, unless the host marks them all.
  const unstated = host?.marksFailures && stated === undefined ? 0 : null;
  const call = { ...known, exit: failed ? stated || 1 : (stated ?? unstated) };

  // A host's header may be a block of its own.
  const hasSiblings = blocks.length > 2 || (blocks.length === 2 && hostFrame(blocks[0] as string)?.body !== '');
  const partial = hasSiblings || (fields !== undefined && inJson.length > 1);
  // An empty output counts, since its command may have written a file.
  const plain = body === '' && blocks.length > 1 ? [] : [body];
  const originals = inJson.length > 0 ? inJson.map((found) => found.text) : plain;
  return {
    outputs: originals.map((original) => ({ original, call, partial })),
    around(texts) {
      if (texts.every((shown, at) => shown === originals[at])) return text;
      const shown = inJson.length > 0 ? withTexts(body, inJson, texts) : texts.join('');
      if (forgesEnd(shown, body, tail)) return text;
      // A line break that rclm added before the frame's own would be an empty line.
      const isAdded = tail.startsWith('\n') && !body.endsWith('\n');
      return head + (isAdded ? shown.replace(/\n$/, '') : shown) + tail;
    },
  };
}

/** The call, and the hosts that have such a tool. */
function knowCall(given: ToolCall, { hosts, host, tools }: Knowledge): { known: KnownCall; makers: ProxiedHost[] } {
  const candidates = host ? [host] : hosts;
  const traits = host && { host, agent: host.name };
  for (const maker of tools.has(given.name) ? [] : candidates) {
    const classified = maker.classify?.(given);
    if (classified)
      return { known: { tool: given.name, input: given.input, ...classified, ...traits }, makers: [maker] };
  }
  const known = { ...identify(given, tools), ...traits };
  // A known host's other tools are treated as its hook treats them.
  if (host) known.kind ??= 'other';
  return { known, makers: candidates.filter((maker) => kindAmong(maker.tools, given.name)) };
}

/** Whether the text itself shows that the frame is there. */
const shows = (frame?: ResultFrame): boolean => Boolean(frame && (frame.head || frame.tail || frame.fields));

function statusFrame(text: string): ResultFrame {
  const frame = split(text, OPENING, CLOSING) ?? unframed(text);
  // A status that the command printed could be either of the two, so they must agree.
  const [exit, other = exit] = [frame.head, frame.tail].filter(Boolean).map((part) => Number(STATUS.exec(part)?.[1]));
  return { ...frame, exit: exit === other ? exit : null };
}

const printedInJson = (text: string, fields?: string[]): Found[] =>
  /^\s*\{/.test(text) ? processTexts(new Field(attempt(() => JSON.parse(text))), fields) : [];

function withTexts(json: string, found: readonly Found[], texts: readonly string[]): string {
  const replacements = found.flatMap(({ field, text }, at) =>
    texts[at] === text ? [] : { path: field.path, json: JSON.stringify(texts[at]) },
  );
  return replaceAt(json, replacements);
}

/** Repacked JSON loses its escapes, and so could come to spell the tag that ends a frame around untrusted text. */
function forgesEnd(shown: string, body: string, tail: string): boolean {
  const tag = /<\/\w+>/.exec(tail)?.[0];
  return tag !== undefined && shown.split(tag).length > body.split(tag).length;
}
