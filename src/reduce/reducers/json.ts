// One JSON document. It stays valid with every value as written, unless it is large and a model is the reader.

import { mark } from '../../deliver/marks.js';
import { WHOLE_JSON_SIZE } from '../../model/call.js';
import { logShortener } from '../json/embedded-logs.js';
import { sampleJson } from '../json/sample.js';
import { toToon } from '../json/toon.js';
import { isJson, minify, parseTree } from '../json/tree.js';
import { type Line, replace } from '../lines.js';
import { clip } from '../long-lines.js';
import { budgetOf, CUT_SHARE, type Job, type Span } from '../span.js';

const MIN_TOOL_REPLY_LENGTH = 2000;
/** A longer line could hold a string with more escapes than a regular expression can walk. */
const MAX_LINE_LENGTH = 4_000_000;
const STRETCH = 2;
const GROWTH = 6;

/** The number of lines from `start` that make one JSON object or array, or 0. */
export function jsonLength(lines: readonly Line[], start: number): number {
  const { body, text } = lines[start] as Line;
  if (!/^[{[](?:$|\s*["{[\d])/.test(body) || text.length > MAX_LINE_LENGTH) return 0;
  if (/[}\]]\s*$/.test(text.slice(-10))) return isJson(text) ? 1 : 0;
  // Printers put the closing bracket at the margin, and nothing else.
  let end = start + 1;
  while (/^\s/.test(lines[end]?.body ?? '')) end++;
  const document = lines.slice(start, end + 1);
  return document.every(({ text }) => text.length <= MAX_LINE_LENGTH) && isJson(textOf(document))
    ? Math.min(end + 1, lines.length) - start
    : 0;
}

const textOf = (lines: readonly Line[]): string => lines.map(({ text }) => text).join('\n');

export function reduceJson(span: Span, job: Job): void {
  const { lines } = span;
  const written = textOf(lines);
  // A tool's small reply may be a file that the agent goes on to edit.
  const mayBeFile = job.call.kind === 'other' && written.length < MIN_TOOL_REPLY_LENGTH;
  const json = job.allows('json-whitespace') && !mayBeFile ? minify(written) : written;
  if (json !== written) replace(lines, json, 'json-whitespace');
  if (json.length <= WHOLE_JSON_SIZE || job.call.mayBeParsed) return;

  const { soft, hard } = budgetOf(span, job, 'answer', STRETCH);
  const toon = job.allows('toon') ? toToon(json) : undefined;
  const repacked = toon && `${mark('JSON repacked as TOON')}\n${toon}`;
  const samples = job.allows('json-sampling') && json.length > soft;
  if (
    repacked &&
    repacked.length < json.length * 0.8 &&
    (repacked.length <= soft * 1.5 || !samples) &&
    repacked.length <= span.room
  ) {
    replace(lines, repacked, 'toon');
  } else if (samples) {
    // The more there is, the more a recall would cost, so the budget grows a little with it. A tool's reply gets all of it.
    const budget = job.call.kind === 'other' ? hard : Math.min(Math.max(soft * CUT_SHARE, json.length / GROWTH), hard);
    const tree = parseTree(json);
    const sampled = tree ? sampleJson(tree, budget, () => logShortener(job)) : json;
    const fitted = sampled.length > hard ? clip(sampled, Math.floor(hard * 0.75)) : sampled;
    if (fitted !== json) replace(lines, fitted, 'json-sampling', true);
  }
}
