// Shows again the gaps that are too small to be worth a mark.
import { type Block, type Choice, isRewrite, type Row } from '../model/block.js';
import type { Line } from '../model/line.js';
import { runsOf } from '../runs-of.js';
import { isSliver } from './sliver.js';

/** `lines` are all the lines that were read. A block that gets lines back has them as further rows of its form. */
export function withSlivers(lines: readonly Line[], choices: readonly Choice[]): readonly Choice[] {
  const owners = new Array<Choice | undefined>(lines.length);
  const hidden = new Array<Line | undefined>(lines.length);
  for (const choice of choices) {
    for (const line of choice.block.lines) {
      owners[line.index] = choice;
      hidden[line.index] = line;
    }
    for (const row of choice.form?.rows ?? []) {
      for (const { index } of isRewrite(row) ? row.lines : [row]) hidden[index] = undefined;
    }
  }

  const isSpokenFor = new Set(choices.flatMap(({ form }) => form?.rows ?? []).flatMap(markedElsewhere));
  const shown = new Set(choices.flatMap(({ block, form }) => (form ? [block] : [])));
  const restored = new Map<Choice, Line[]>();
  for (const run of runsOf(lines, ({ index }) => hidden[index] !== undefined)) {
    const gap = run.map(({ index }) => hidden[index] as Line);
    if (!isSliver(gap) || bordersUnread(gap, lines)) continue;
    const joinsLargerGap = isSpokenFor.has((gap.at(-1) as Line).index + 1) && gap.some(({ body }) => body !== '');
    if (joinsLargerGap) continue;
    if (!gap.every((line) => canStand(line, owners[line.index] as Choice, gap, shown))) continue;
    for (const line of gap) {
      const owner = owners[line.index] as Choice;
      restored.set(owner, [...(restored.get(owner) ?? []), line]);
    }
  }
  return choices.map((choice) => {
    const back = restored.get(choice);
    if (!back) return choice;
    const form = choice.form ?? { name: 'too small for a mark', tier: 'routine', rows: [] };
    return { ...choice, form: { ...form, rows: [...form.rows, ...back] } };
  });
}

/** The lines that a mark stands for, when it stands after another line. A gap above them takes them in. */
function markedElsewhere(row: Row): number[] {
  return isRewrite(row) && row.after && !isSliver(row.lines) ? row.lines.map(({ index }) => index) : [];
}

/** Next to lines that were never read, a mark is needed anyway. */
function bordersUnread(gap: readonly Line[], lines: readonly Line[]): boolean {
  const [first, last] = [gap[0] as Line, gap.at(-1) as Line];
  const from = lines[first.index - 1] ?? first;
  const to = lines[last.index + 1] ?? last;
  return to.number - from.number !== to.index - from.index;
}

/** A line comes back only with its heading, and never as a slice of a block that is otherwise left out. */
function canStand(line: Line, { block }: Choice, gap: readonly Line[], shown: ReadonlySet<Block>): boolean {
  const isInGap = ({ lines }: Block): boolean => lines.length > 0 && lines.every((own) => gap.includes(own));
  const isPresent = (other: Block): boolean => shown.has(other) || isInGap(other);
  if (line.body === '') return true;
  if (block.heading && !isPresent(block.heading)) return false;
  return isPresent(block) || block.counts?.items.length === block.lines.length;
}
