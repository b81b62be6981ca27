import type { Call } from '../model/call.js';
import { estimateTokens } from '../model/estimate-tokens.js';
import { type Mechanism, STATEFUL } from '../model/mechanisms.js';
import { leavesOut, type Piece, type Reduction, untouched } from '../model/pieces.js';
import { ID_LENGTH, type LineRange, type Store } from '../model/store.js';
import { fatesOf } from './fates.js';
import { mark, recallNote } from './marks.js';
import { render } from './render.js';

/** What the agent is really shown. */
export interface Delivery extends Reduction {
  shown: Buffer;
  /** Whether `shown` differs from the raw output. */
  changed: boolean;
  /** The archive's id for the raw output. Absent when nothing changed, or only line numbers did. */
  id?: string;
  /** A mark that teaches the agent the bypass. */
  lesson?: string;
}

/** Below these, a changed look costs the reader more than it saves. */
const MIN_SAVED_TOKENS = { keepingAll: 20, leavingOut: 60 };
const KNOWN_TO_AGENT: readonly Mechanism[] = [...STATEFUL, 'receipts', 'boilerplate'];
const MIN_SAVED_SHARE = 0.01;
/** Past this size, recalling everything would undo the saving, so the note names the narrower forms. */
const LARGE_OUTPUT_BYTES = 16_000;

/** Archives the raw output and renders the pieces. With no archive or no real saving, it gives the raw output. */
export function deliver(call: Call, reduction: Reduction, store: Store): Delivery {
  const { output, pieces } = reduction;
  if (pieces.every((piece) => piece.kind === 'verbatim')) return { ...reduction, shown: output, changed: false };

  const body = render(output, pieces);
  const omitted = omittedRanges(pieces);
  const withNote = (id: string): Buffer => {
    if (omitted.length === 0) return body;
    const note = recallNote(`${store.recallCommand ?? 'rclm recall'} ${id}`, output.length > LARGE_OUTPUT_BYTES);
    const remark = pieces.filter(leavesOut).every(isTimeDropped) ? `${mark("each line's time omitted")}\n` : '';
    return Buffer.concat([body, Buffer.from(`${body.at(-1) === 0x0a ? '' : '\n'}${remark}${note}\n`)]);
  };

  const draft = withNote('0a'.repeat(ID_LENGTH / 2));
  const command = call.command ?? call.tool ?? call.kind;
  const minTokens = pieces.some(hidesNews) ? MIN_SAVED_TOKENS.leavingOut : MIN_SAVED_TOKENS.keepingAll;
  if (!savesEnough(output, draft, minTokens)) return deliverRaw(call, output, reduction.family);
  if (!pieces.some(needsArchive)) return { ...reduction, shown: body, changed: true };
  const id = store.save({ output, omitted, shownBytes: draft.length, command, fates: fatesOf(reduction) });
  return id ? { ...reduction, shown: withNote(id), changed: true, id } : deliverRaw(call, output, reduction.family);
}

export function deliverRaw(call: Call, output: Buffer, family: string): Delivery {
  return { output, family, pieces: untouched(output, call.continues?.firstLine), shown: output, changed: false };
}

/** A read with thinned numbers holds every byte of the file, and a copy of it would only store the file needlessly. */
const needsArchive = (piece: Piece): boolean => piece.kind !== 'verbatim' && piece.mechanism !== 'line-numbers';

/** It leaves no mark in its line, and a note with no mark above it makes the agent look for what is missing. */
const isTimeDropped = (piece: Piece): boolean => piece.kind === 'rewritten' && piece.mechanism === 'timestamps';

/** What a pointer or a receipt leaves out, the agent already has. */
const hidesNews = (piece: Piece): boolean =>
  leavesOut(piece) && piece.kind !== 'verbatim' && !KNOWN_TO_AGENT.includes(piece.mechanism);

function savesEnough(raw: Buffer, shown: Buffer, minTokens: number): boolean {
  if (shown.length >= raw.length) return false;
  if (raw.length - shown.length > Math.max(shown.length, LARGE_OUTPUT_BYTES)) return true;
  const before = estimateTokens(raw);
  return before - estimateTokens(shown) >= Math.max(minTokens, before * MIN_SAVED_SHARE);
}

function omittedRanges(pieces: readonly Piece[]): LineRange[] {
  const ranges: LineRange[] = [];
  for (const { firstLine, lineCount } of pieces.filter(leavesOut)) {
    const previous = ranges.at(-1);
    if (previous?.[1] === firstLine - 1) previous[1] += lineCount;
    else ranges.push([firstLine, firstLine + lineCount - 1]);
  }
  return ranges;
}
