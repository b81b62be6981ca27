// The lossless folds over the lines that were chosen. From what they write, the lines can be rebuilt.
import { groupBy } from '../../group-by.js';
import { type Choice, type Fold, isRewrite, type Reading, type Rewrite, tierOf } from '../../model/block.js';
import type { Line } from '../../model/line.js';
import type { Allows } from '../forms.js';
import type { Entry } from './entry.js';
import { foldPadding } from './padding.js';
import { foldSharedPath } from './paths.js';
import { foldPrefixes } from './prefixes.js';
import { foldRepeats } from './repeats.js';

/** `earlier` are the lines that a running command showed just before. Each rewrite takes the place of its lines. */
export function foldChosen(
  readings: readonly Reading[],
  choices: readonly Choice[],
  allows: Allows,
  earlier: readonly Line[],
): Rewrite[] {
  const foldsOf = new Map(readings.map(({ type, folds }) => [type, folds]));
  const groups = groupBy(choices, ({ type }) => foldsOf.get(type));
  return [...groups].flatMap(([folds, group]) => (folds ? foldLines(group, folds, allows, earlier) : []));
}

function foldLines(
  choices: readonly Choice[],
  folds: readonly Fold[],
  allows: Allows,
  earlier: readonly Line[],
): Rewrite[] {
  // A routine line may lose any start that it shares with its neighbours. Others keep their message in one piece.
  const routine = new Set(choices.flatMap(({ block }) => (tierOf(block) === 'routine' ? block.lines : [])));
  const isRoutine = (line: Line): boolean => routine.has(line);

  let entries = plainLines(choices).map((line): Entry => ({ text: line.text, lines: [line], mechanism: undefined }));
  if (folds.includes('repeats') && allows('repeated-lines'))
    entries = foldRepeats(entries, earlier, folds.includes('distant repeats'));
  if (folds.includes('padding') && allows('padding')) entries = foldPadding(entries, isRoutine);
  if (folds.includes('prefixes') && allows('prefixes')) entries = foldPrefixes(foldSharedPath(entries), isRoutine);
  return entries.flatMap(({ text, lines, mechanism }) => (mechanism ? [{ text, lines, mechanism, lossy: false }] : []));
}

/** The lines that are shown as they are, in order. One with a note beside it stays as it is. */
function plainLines(choices: readonly Choice[]): Line[] {
  const rows = choices.flatMap(({ form }) => form?.rows ?? []);
  const noted = new Set(rows.filter(isRewrite).map(({ before, after }) => (before ?? after)?.index));
  return rows.filter((row): row is Line => !isRewrite(row) && !noted.has(row.index)).sort((a, b) => a.index - b.index);
}
