// What became of each block of an output, and why: for `rclm reduce --why` and `rclm explain ID`.
import { type Choice, tierOf } from '../model/block.js';
import type { Piece, Reduction } from '../model/pieces.js';
import type { Fate } from '../model/store.js';

/** An output with more runs of like blocks than this is explained only so far, so that its record stays small. */
const MAX_FATES = 400;

/** In the order of the output. Neighbouring blocks with one fate are one row. */
export function fatesOf({ choices = [], pieces }: Reduction): Fate[] {
  const all = [...choices.flatMap(fateOfBlock), ...pieces.flatMap(fateOfPointer)].sort((a, b) => a.first - b.first);
  const fates: Fate[] = [];
  for (const fate of all) {
    const last = fates.at(-1);
    if (last && isAlike(last, fate))
      fates[fates.length - 1] = { ...last, last: Math.max(last.last, fate.last), count: last.count + 1 };
    else if (fates.push(fate) === MAX_FATES) break;
  }
  return fates;
}

function fateOfBlock({ type, block, form }: Choice): Fate[] {
  const [first, last] = [block.lines[0]?.number, block.lines.at(-1)?.number];
  if (first === undefined || last === undefined) return [];
  const { kind, reason } = block;
  return [
    { first, last, count: 1, type, kind, tier: form?.tier ?? tierOf(block), form: form?.name ?? 'left out', reason },
  ];
}

function fateOfPointer({ kind, firstLine, lineCount }: Piece): Fate[] {
  if (kind !== 'pointer') return [];
  const lines = { first: firstLine, last: firstLine + lineCount - 1, count: 1 };
  return [
    {
      ...lines,
      type: 'conversation',
      kind: 'repeat',
      tier: 'routine',
      form: 'pointer',
      reason: 'the agent already has it',
    },
  ];
}

const isAlike = (a: Fate, b: Fate): boolean =>
  a.type === b.type && a.kind === b.kind && a.tier === b.tier && a.form === b.form && a.reason === b.reason;

export function describeFates(fates: readonly Fate[]): string {
  const rows = fates.map(({ first, last, count, type, kind, tier, form, reason }) => [
    first === last ? `${first}` : `${first}-${last}`,
    type,
    count > 1 ? `${kind} ×${count}` : kind,
    tier,
    form,
    // A reason may quote a value from the output.
    reason.replace(/\p{Cc}/gu, ' '),
  ]);
  const table = [['LINES', 'READER', 'BLOCK', 'TIER', 'FORM', 'REASON'], ...rows];
  const widthOf = (column: number): number => Math.max(...table.map((row) => row[column]?.length ?? 0));
  const widths = table[0]?.map((_, column) => widthOf(column)) ?? [];
  const lines = table.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column] ?? 0))
      .join('  ')
      .trimEnd(),
  );
  const isCut = fates.length === MAX_FATES;
  return [...lines, ...(isCut ? [`Only the first ${MAX_FATES} rows are kept.`] : []), ''].join('\n');
}
