// Turns the chosen forms into pieces: rows in the order of the output, and a gap for all that no row stands for.
import { type Block, type Choice, isRewrite, omittedBy, type Rewrite } from '../model/block.js';
import type { Line } from '../model/line.js';
import type { Mechanism } from '../model/mechanisms.js';
import { countLines, type Gap, type Piece, type RawRange, type Rewritten } from '../model/pieces.js';
import { laneWriter } from './lanes.js';
import { gapContents, gapMark } from './marks.js';

/** What is decided for one line. */
interface Place {
  /** As its reader had it, so without terminal codes. */
  line: Line;
  owner?: Choice;
  /** The row that stands for it. */
  row?: Line | Rewrite;
  /** The noun of the counted item that starts here. */
  item?: string;
  before?: Rewrite[];
  after?: Rewrite[];
}

export interface Extent {
  output: Buffer;
  firstLine: number;
  /** Whether a lane may be said once for a run of lines. */
  foldsLanes: boolean;
  /** Each takes the place of some of the chosen lines. */
  folded: readonly Rewrite[];
  /** Whether each unread line between two that were read is one more item like the next line. */
  passesOver?: boolean;
}

export function layOut(lines: readonly Line[], choices: readonly Choice[], extent: Extent): Piece[] {
  const places = placesOf(lines, choices);
  for (const fold of extent.folded) for (const { index } of fold.lines) (places[index] as Place).row = fold;
  const withLane = laneWriter(
    places.filter(isShown).map(({ line }) => line),
    extent.foldsLanes,
  );
  const pieces = new PieceList();
  let next = { start: 0, firstLine: extent.firstLine };
  for (const place of places) {
    const { line, row, before, after } = place;
    if (line.start > next.start) {
      const unread = { ...next, end: line.start, lineCount: line.number - next.firstLine };
      pieces.omit(unread, extent.passesOver ? place : undefined);
    }
    next = { start: line.end, firstLine: line.number + 1 };
    const range = { start: line.start, end: line.end, firstLine: line.number, lineCount: 1 };
    if (!row && !before && !after) pieces.omit(range, place);
    else pieces.add(pieceOf(range, place, withLane));
  }
  const unread = extent.output.subarray(next.start);
  if (unread.length > 0) pieces.omit({ ...next, end: extent.output.length, lineCount: countLines(unread) });
  return pieces.finish();
}

function placesOf(lines: readonly Line[], choices: readonly Choice[]): Place[] {
  const places = lines.map((line): Place => ({ line, owner: undefined, row: undefined, item: undefined }));
  const at = ({ index }: Line): Place => places[index] as Place;
  for (const choice of headingsFirst(choices)) {
    const { block, form } = choice;
    for (const line of block.lines) {
      const place = at(line);
      place.line = line;
      place.owner = choice;
    }
    for (const line of block.counts?.items ?? []) at(line).item = block.counts?.noun;
    for (const row of form?.rows ?? []) {
      for (const line of isRewrite(row) ? row.lines : [row]) at(line).row = row;
      if (!isRewrite(row)) continue;
      if (row.before) at(row.before).before = [...(at(row.before).before ?? []), row];
      else if (row.after) at(row.after).after = [...(at(row.after).after ?? []), row];
    }
  }
  return places;
}

/** Several headings may be inserted before one line, and the outer one comes first. */
function headingsFirst(choices: readonly Choice[]): Choice[] {
  const depthOf = ({ heading }: Block): number => (heading ? 1 + depthOf(heading) : 0);
  return choices.toSorted((a, b) => depthOf(a.block) - depthOf(b.block));
}

/** Whether the row's text stands at this line, rather than elsewhere. */
function standsAt(row: Line | Rewrite, { index }: Line): boolean {
  if (!isRewrite(row)) return true;
  return !row.before && !row.after && row.text !== '' && row.lines[0]?.index === index;
}

const isShown = ({ line, row }: Place): boolean => row !== undefined && standsAt(row, line);

function pieceOf(range: RawRange, place: Place, withLane: (line: Line, text: string) => string): Piece {
  const { line, row, before = [], after = [] } = place;
  const own = row && standsAt(row, line) ? withLane(line, row.text) : undefined;
  const rewrites = [...(row && isRewrite(row) ? [row] : []), ...before, ...after];
  const changes = line.changed ? [...rewrites, line.changed] : rewrites;
  if (changes.length === 0 && own === line.lane + line.text) return { kind: 'verbatim', ...range };

  const texts = [...before.map(({ text }) => text), row ? own : gapMark(range), ...after.map(({ text }) => text)];
  // A loss is credited to the mechanism that caused it, not to a fold beside it.
  const change = changes.find(({ lossy }) => lossy) ?? changes[0];
  return {
    kind: 'rewritten',
    ...range,
    text: texts.map((text) => (text === undefined ? '' : `${text}\n`)).join(''),
    mechanism: change?.mechanism ?? 'prefixes',
    lossy: !row || (change?.lossy ?? false),
  };
}

/** Joins neighbours of one kind, and counts what each gap holds. */
class PieceList {
  private readonly pieces: Piece[] = [];
  private items = new Map<string, number>();
  private uncountedLines = 0;

  add(piece: Piece): void {
    const last = this.pieces.at(-1);
    // Lines that a distant mark stands for would otherwise split one gap into several.
    const isSpokenFor = piece.kind === 'rewritten' && piece.text === '' && piece.lossy;
    if (last?.kind === 'gap' && isSpokenFor) this.omit(piece);
    else if (last && continues(last, piece)) this.extend(piece);
    else this.open(piece);
  }

  /** Without a place, these lines are only counted as lines. */
  omit(range: RawRange, place?: Place): void {
    if (this.pieces.at(-1)?.kind === 'gap') this.extend(range);
    else this.open({ kind: 'gap', ...range, mechanism: mechanismOf(place?.owner) });
    if (place?.item) this.items.set(place.item, (this.items.get(place.item) ?? 0) + range.lineCount);
    else if (!place || (!isPartOfItem(place) && place.line.body !== '')) this.uncountedLines += range.lineCount;
  }

  finish(): Piece[] {
    this.closeGap();
    return this.pieces;
  }

  private open(piece: Piece): void {
    this.closeGap();
    this.pieces.push(piece);
  }

  private extend({ end, lineCount }: RawRange): void {
    const last = this.pieces.at(-1) as Piece;
    last.end = end;
    last.lineCount += lineCount;
  }

  private closeGap(): void {
    const last = this.pieces.at(-1);
    if (last?.kind !== 'gap') return;
    (last as Gap).what = gapContents(this.items, this.uncountedLines);
    this.items = new Map();
    this.uncountedLines = 0;
  }
}

const isPartOfItem = ({ owner }: Place): boolean => owner?.block.counts !== undefined && !owner.form;

function continues(last: Piece, piece: Piece): boolean {
  if (last.kind !== piece.kind) return false;
  if (piece.kind !== 'rewritten') return true;
  const { mechanism, lossy } = last as Rewritten;
  return piece.text === '' && piece.mechanism === mechanism && piece.lossy === lossy;
}

function mechanismOf(owner?: Choice): Mechanism {
  if (!owner) return 'ranking';
  return owner.form ? (owner.form.mechanism ?? 'ranking') : omittedBy(owner.block);
}
