// What is remembered of one result, and for how long.
import type { Delivery } from '../deliver/deliver.js';
import { quickHash } from '../model/hash.js';
import { untouched } from '../model/pieces.js';
import { type AgentCall, mayReachScript } from './input.js';
import { type Line, linesOf, MAX_ANCHOR_LINES } from './lines.js';
import type { Subject } from './subject.js';

/** Lines that were shown whole, one after the other. */
export interface Block {
  /** Joined by newlines, without their numbers. */
  text: string;
  /** The first line's number in the file, where that is known. */
  number?: number;
  /** Whether the agent saw those numbers. */
  numbered?: boolean;
  /** The first line's number in the output. */
  line: number;
  /** The nearest lines of the file that pointers stood for. They place the block, and do not count as shown. */
  before?: string[];
  after?: string[];
}

export interface Sighting extends Pick<Subject, 'target' | 'files' | 'file' | 'onlyReads' | 'changesFiles'> {
  /** The characters that the call and its result added to the context. */
  size: number;
  blocks: Block[];
  /** Whether the blocks are all of the result. */
  complete: boolean;
  /** Hashes of the lines that pointers stood for. */
  withheld: number[];
}

/** A sighting whose blocks are split into lines. */
export interface Source extends Block {
  lines: string[];
  sighting: Sighting;
  /** How many calls came after it. */
  age: number;
}

const MAX_TARGETS = 128;
const MAX_CHARACTERS = 8_000_000;
/** No pointer to a shorter result could pay for itself. */
export const MIN_RESULT = 200;
/** A call's framing and the agent's words around it, which rclm does not see. */
const CALL_OVERHEAD = 200;
const MAX_WITHHELD = 2000;

export function sightingOf(call: AgentCall, delivery: Delivery, subject: Subject): Sighting {
  const { shown, output, pieces, id } = delivery;
  // Some hosts count their cap in bytes.
  const isCutByHost = (call.wasSaved && !id) || shown.length > (call.cap ?? Number.POSITIVE_INFINITY);
  const lines =
    (output.length >= MIN_RESULT && !isCutByHost && !mayReachScript(call) && linesOf(delivery, subject)) || [];
  const withheld = pieces
    .filter((piece) => piece.kind === 'pointer')
    .flatMap(({ start, end }) => output.toString('utf8', start, end).split('\n'))
    .slice(0, MAX_WITHHELD);
  const blocks = blocksOf(lines, subject.numbering !== undefined || call.numberedFrom !== undefined);
  const { target, files, file, onlyReads, changesFiles } = subject;
  return {
    target,
    files,
    file,
    onlyReads,
    changesFiles,
    size: shown.length + JSON.stringify(call.input ?? call.command ?? '').length + CALL_OVERHEAD,
    blocks: withheld.length > 0 ? withNeighbours(blocks, delivery, subject) : blocks,
    complete: !call.continues && lines.length > 0 && lines.every(({ text }) => text !== undefined),
    withheld: [...new Set(withheld.map(wordsHash))],
  };
}

/** Equal for a line with and without its number. */
export const wordsHash = (line: string): number => quickHash(line.replace(/^[\s\d:→]+/, '').trimEnd());

function blocksOf(lines: readonly Line[], showsNumbers: boolean): Block[] {
  const blocks: Block[] = [];
  lines.forEach(({ text, number, unit }, at) => {
    if (text === undefined) return;
    const block = blocks.at(-1);
    if (block && follows(lines, at)) block.text += `\n${text}`;
    else blocks.push({ text, number, numbered: showsNumbers && number !== undefined, line: unit.firstLine });
  });
  return blocks;
}

function withNeighbours(blocks: Block[], delivery: Delivery, subject: Subject): Block[] {
  if (delivery.pieces.some(({ kind }) => kind !== 'verbatim' && kind !== 'pointer')) return blocks;
  const whole = linesOf({ ...delivery, pieces: untouched(delivery.output) }, subject) ?? [];
  const textsOf = (from: number, shift: number): string[] =>
    whole
      .slice(Math.max(from, 0), from + MAX_ANCHOR_LINES)
      .flatMap(({ text, number, unit }) => (text !== undefined && number === unit.firstLine + shift ? [text] : []));
  return blocks.map((block) => {
    if (block.number === undefined) return block;
    const [start, shift] = [block.line - 1, block.number - block.line];
    const end = start + block.text.split('\n').length;
    return { ...block, before: textsOf(start - MAX_ANCHOR_LINES, shift), after: textsOf(end, shift) };
  });
}

/** Whether a line carries on from the one before it, with no mark or jump in numbering between them. */
export function follows(lines: readonly Line[], at: number): boolean {
  const before = lines[at - 1];
  if (before?.text === undefined) return false;
  return lines[at]?.number === (before.number === undefined ? undefined : before.number + 1);
}

/** The sightings that the agent can still be trusted to have. Both lists are newest first. */
export function withinReach(sightings: Iterable<Sighting>, horizon: number): Sighting[] {
  const kept: Sighting[] = [];
  const targets = new Set<number>();
  let distance = 0;
  for (const sighting of sightings) {
    if (sighting.blocks.length > 0) targets.add(sighting.target);
    if (distance > horizon || targets.size > MAX_TARGETS || distance + sighting.size > MAX_CHARACTERS) break;
    kept.push(sighting);
    distance += sighting.size;
  }
  return kept;
}

/** A string's hash is kept with it, so a conversation in memory splits and hashes each line once. */
const splitBlocks = new WeakMap<Block, string[]>();

export function sourcesOf(sightings: readonly Sighting[]): Source[] {
  return sightings.flatMap((sighting, age) =>
    sighting.blocks.map((block) => {
      const lines = splitBlocks.get(block) ?? block.text.split('\n');
      splitBlocks.set(block, lines);
      return { ...block, lines, sighting, age };
    }),
  );
}

/** Whether a stored record has the shape of a sighting. */
export function isSighting(record: unknown): record is Sighting {
  const { size, files, withheld, blocks } = Object(record);
  return (
    size >= 0 &&
    [files, withheld, blocks].every(Array.isArray) &&
    blocks.every((block: unknown) => typeof Object(block).text === 'string')
  );
}
