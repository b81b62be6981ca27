// Turns the lines that the agent already holds into marks that say where it has them.
import { isEnabled } from '../settings/settings.js';
import { blockEdges, blocksOf, HIT } from './block-edges.js';
import { blockPointers, showBlocksWhole, showPartBlocks } from './block-pointers.js';
import { failurePointers, isFailure, startOfNewFailure } from './failures.js';
import { filePointers, hideableInFile } from './file-pointers.js';
import { hunkLines, keptLines, showHeadings, showsMismatch } from './kept.js';
import type { Replacement, ShownLine } from './lines.js';
import type { Result } from './result.js';
import { findRuns, type Run } from './runs.js';
import type { Source } from './sources.js';
import type { Subject } from './subject.js';

/** Fewer lines of a file are too few to recognise. */
const MIN_FILE_LINES = 3;

/** In the order of the lines. */
export function pointersFor(result: Result): Replacement[] {
  const blocks = blocksOf(result);
  const pointers = [...runPointers(result, blocks), ...failurePointers(result, blocks)];
  return pointers.filter(({ piece }) => isEnabled(result.settings, piece.mechanism)).sort((a, b) => a.from - b.from);
}

function runPointers(result: Result, blocks: ReturnType<typeof blocksOf>): Replacement[] {
  const { call, plan, subject, lines } = result;
  const quotesFiles = readsFiles(result) || subject.showsChanges;
  const runs = findRuns(result, (source) => mayPointAt(result, source)).filter(
    ({ from, to }) => !quotesFiles || to - from >= MIN_FILE_LINES,
  );
  if (runs.length === 0) return [];

  const ofFiles = new Set(runs.filter((run) => isFileText(result, run)));
  const kept = keptLines(lines, call, plan);
  const inHunk = hunkLines(lines, subject);
  const mustShow = (at: number): boolean =>
    kept[at] ||
    inHunk[at] ||
    isHit(lines[at] as ShownLine, subject) ||
    isFailure(blocks[at]) ||
    blocks[at]?.kind === 'outcome';
  const hidden = lines.map(() => false);
  runs.forEach((run, index) => {
    const meets = { before: runs[index - 1]?.to === run.from, after: runs[index + 1]?.from === run.to };
    const { from, to } = ofFiles.has(run) ? hideableInFile(result, { run, meets }) : run;
    for (let at = from; at < to; at++) hidden[at] = !mustShow(at);
  });
  const ofOutput = runs.filter((run) => !ofFiles.has(run));
  const edges = ofOutput.length > 0 ? blockEdges(result, blocks) : [];
  const newsFrom = ofOutput.length > 0 && !blocks.some(isFailure) ? startOfNewFailure(result) : lines.length;
  for (const run of ofOutput) {
    hidden.fill(false, Math.max(run.from, newsFrom), run.to);
    showPartBlocks(run, hidden, edges);
    // What the same line printed before keeps its errors, and refers back for the lines around them.
    if (run.source.sighting.request === result.topic.request) continue;
    if (plan && showsMismatch(lines.slice(run.from, run.to), call, plan)) hidden.fill(false, run.from, run.to);
    else showBlocksWhole(run, hidden, edges);
  }
  if (hidden.includes(false)) showHeadings(lines, hidden, call, plan);

  const isHidden = (at: number): boolean => hidden[at] as boolean;
  return runs.flatMap((run) => (ofFiles.has(run) ? filePointers : blockPointers)(result, run, isHidden));
}

function readsFiles({ call, plan, subject }: Result): boolean {
  if (call.kind === 'read' || call.kind === 'edit' || subject.numbering === 'grep') return true;
  return plan?.parts.some(({ output }) => output === 'read') ?? false;
}

function mayPointAt(result: Result, { written, sighting, file }: Source): boolean {
  const { call, subject, topic } = result;
  // A diff always shows its changes, also where the agent made them.
  if (written) return readsFiles(result) && !subject.showsChanges;
  // Format 1 did not store what a call was, so no mark could name it.
  const hasName = Boolean(sighting.command ?? sighting.tool ?? (readsFiles(result) && file));
  if (!hasName && sighting.request !== topic.request) return false;
  // An error can be in any words. So after a failing status only a file's text may go, or what this line said before.
  return !call.exit || sighting.request === topic.request || (readsFiles(result) && sighting.onlyReads === true);
}

function isFileText(result: Result, { source, from, to }: Run): boolean {
  if (source.written || result.subject.onlyReads) return true;
  if (!readsFiles(result)) return source.sighting.onlyReads === true && !result.subject.searches;
  if (source.sighting.onlyReads) return true;
  const lines = result.lines.slice(from, to);
  const hits = lines.filter(({ text = '' }) => HIT.test(text));
  return source.files.length > 0 && hits.length < lines.length / 2;
}

/** Among lines of context, the hits are the answer. */
const isHit = ({ shown, number }: ShownLine, { numbering }: Subject): boolean =>
  numbering === 'grep' && number !== undefined && shown.startsWith(`${number}:`);
