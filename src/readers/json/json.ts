// JSON. It stays valid, with every value as written, unless it is large and a model is the reader.
import { mark } from '../../deliver/marks.js';
import type { Block, Form, Row, Tier } from '../../model/block.js';
import { WHOLE_JSON_SIZE } from '../../model/call.js';
import type { Line } from '../../model/line.js';
import { runsOf } from '../../runs-of.js';
import { folded, shortened, whole } from '../blocks.js';
import { clip } from '../clip.js';
import { itemBlocks, Picks } from '../items.js';
import { isLogText } from '../log/entries.js';
import { findOdd } from '../odd.js';
import type { Context, Finder, Reader } from '../reader.js';
import { documentsIn, textOf } from './documents.js';
import { fieldsOf, Sampler } from './sample.js';
import { type Lengths, stringShortener } from './strings.js';
import { toToon } from './toon.js';
import { minify, parseTree, writeTree } from './tree.js';

interface Step extends Lengths {
  /** How many items of an array stay, apart from the odd ones. */
  items: number;
  tier: Tier;
}

const ALL = Number.POSITIVE_INFINITY;
/** From gentle to harsh. Logs and like items yield first. Prose goes last, and may stretch the budget to stay. */
const STEPS: readonly Step[] = [
  { items: 1000, log: 6000, prose: ALL, tier: 'may' },
  { items: 400, log: 4000, prose: ALL, tier: 'may' },
  { items: 200, log: 4000, prose: ALL, tier: 'may' },
  { items: 100, log: 2500, prose: ALL, tier: 'may' },
  { items: 60, log: 2500, prose: ALL, tier: 'may' },
  { items: 40, log: 2500, prose: ALL, tier: 'may' },
  { items: 24, log: 2500, prose: ALL, tier: 'may' },
  { items: 12, log: 1500, prose: ALL, tier: 'should' },
  { items: 12, log: 1500, prose: 8000, tier: 'should' },
  { items: 12, log: 1500, prose: 3000, tier: 'should' },
  { items: 12, log: 1500, prose: 1200, tier: 'should' },
  { items: 12, log: 1000, prose: 600, tier: 'should' },
  { items: 6, log: 1000, prose: 300, tier: 'should' },
  { items: 3, log: 600, prose: 150, tier: 'should' },
  { items: 1, log: 600, prose: 100, tier: 'should' },
];
/** What is left of a document that no step makes small enough. */
const LAST_RESORT_LENGTH = 4000;
/** A tool's small reply may be a file that the agent goes on to edit. */
const MIN_TOOL_REPLY_LENGTH = 2000;
/** TOON is an unusual format, so it must save clearly. Proving that it decodes takes too much memory past this size. */
const TOON = { maxShare: 0.8, maxLength: 1_000_000 };
/** More documents in a row than this are records of one kind, as `jq '.[]'` prints them. */
const MAX_SEPARATE_DOCUMENTS = 8;
const STREAM_ENDS = { first: 5, last: 5 };

export const jsonReader: Reader = {
  type: 'json',
  wrapping: 'none',
  read(lines, context) {
    const documents = documentsIn(lines, true);
    const isStream = documents.length > MAX_SEPARATE_DOCUMENTS && !context.call.mayBeParsed;
    const blocks = isStream
      ? readStream(documents, context)
      : documents.map((document) => readDocument(document, context));
    return { blocks, budget: 'answer' };
  },
};

/** Runs of neighbouring documents. Many short ones, each with a time and a level, are a log. */
export const jsonFinder: Finder = {
  reader: jsonReader,
  find(lines) {
    const documents = documentsIn(lines);
    const isEntry = (document: readonly Line[]): boolean =>
      document.length === 1 && isLogText((document[0] as Line).body);
    const isLog = documents.filter(isEntry).length > MAX_SEPARATE_DOCUMENTS;
    const claimed = new Set(documents.filter((document) => !isLog || document.length > 1).flat());
    return runsOf(lines, (line) => claimed.has(line));
  },
};

/** In the middle of a run, JSON is more likely part of a failure or a log than the task's answer. */
export const jsonAtEdgeFinder: Finder = {
  reader: jsonReader,
  find(lines, context) {
    const [first, last] = [lines[0], lines.findLast(({ body }) => body !== '')];
    if (!/^[{[]/.test(first?.body ?? '') && !/[}\]]$/.test(last?.body ?? '')) return [];
    const isOneAnswer = (run: readonly Line[]): boolean => documentsIn(run, true).length <= MAX_SEPARATE_DOCUMENTS;
    return jsonFinder
      .find(lines, context)
      .filter((run) => (run[0] === first || run.at(-1) === last) && isOneAnswer(run));
  },
};

function minified(lines: readonly Line[], { call, allows }: Context): { json: string; rows: readonly Row[] } {
  const written = textOf(lines);
  const mayBeFile = call.kind === 'other' && written.length < MIN_TOOL_REPLY_LENGTH;
  const json = allows('json-whitespace') && !mayBeFile ? minify(written) : written;
  return { json, rows: json === written ? lines : [folded(lines, json, 'json-whitespace')] };
}

function readDocument(lines: readonly Line[], context: Context): Block {
  const { json, rows } = minified(lines, context);
  const block = { kind: 'document', lines, mechanism: 'json-sampling' } as const;
  if (context.call.mayBeParsed) return { ...block, reason: 'a program may read it', forms: [whole(rows, 'must')] };
  if (json.length <= WHOLE_JSON_SIZE) return { ...block, reason: 'it is small', forms: [whole(rows, 'must')] };

  const toon = context.allows('toon') && json.length <= TOON.maxLength ? toToon(json) : undefined;
  const isRepacked = toon !== undefined && toon.length < json.length * TOON.maxShare;
  const wholeRows = isRepacked ? [folded(lines, `${mark('JSON repacked as TOON')}\n${toon}`, 'toon')] : rows;
  const samples = context.allows('json-sampling') ? samplesOf(lines, json, wholeRows, context) : [];
  return { ...block, reason: 'it is large', forms: [whole(wholeRows, 'may'), ...samples] };
}

/** Each form is written only when the selector asks for it. */
function samplesOf(lines: readonly Line[], json: string, wholeRows: readonly Row[], context: Context): Form[] {
  const wholeSize = wholeRows.reduce((size, { text }) => size + text.length, 0);
  const form = (name: string, tier: Tier, write: () => string): Form => {
    let rows: readonly Row[] | undefined;
    const rowsFor = (text: string): readonly Row[] =>
      text.length < wholeSize ? [shortened(lines, text, 'json-sampling')] : wholeRows;
    return {
      name,
      tier,
      mechanism: 'json-sampling',
      get rows(): readonly Row[] {
        rows ??= rowsFor(write());
        return rows;
      },
    };
  };
  const tree = parseTree(json);
  if (tree === undefined) return [form('clipped', 'needed', () => clip(json, LAST_RESORT_LENGTH))];

  const sampler = new Sampler();
  const write = (step: Step): string => writeTree(sampler.sample(tree, step.items, stringShortener(step, context)));
  const nameOf = ({ items, prose }: Step): string => `${items} items${prose === ALL ? '' : `, ${prose} of a text`}`;
  return [
    ...STEPS.map((step) => form(nameOf(step), step.tier, () => write(step))),
    form('clipped', 'needed', () => clip(write(STEPS.at(-1) as Step), LAST_RESORT_LENGTH)),
  ];
}

/** Documents of one kind are sampled like rows. A large one among them is still shortened by itself. */
function readStream(documents: readonly (readonly Line[])[], context: Context): Block[] {
  const all = documents.map((lines) => ({ lines, ...minified(lines, context) }));
  const items = all.filter(({ json }) => json.length <= WHOLE_JSON_SIZE);
  const large = all
    .filter(({ json }) => json.length > WHOLE_JSON_SIZE)
    .map(({ lines }) => readDocument(lines, context));
  const odd = findOdd(items.map(({ json }) => fieldsOf(parseTree(json) ?? json)));
  const picks = new Picks(items.length).ends(1, 1, 'should').odd(odd).ends(STREAM_ENDS.first, STREAM_ENDS.last, 'may');
  const others = { tier: 'may', reason: 'it is like other records' } as const;
  return [...itemBlocks(items, picks, others, { noun: 'record', mechanism: 'json-sampling' }), ...large];
}
