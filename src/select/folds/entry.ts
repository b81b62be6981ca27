import type { Line } from '../../model/line.js';
import type { Mechanism } from '../../model/mechanisms.js';

/** What is shown for one line, or for several neighbours once a fold has joined them. */
export interface Entry {
  readonly text: string;
  readonly lines: readonly Line[];
  /** The fold that wrote it. Undefined while it is the line's own text. */
  readonly mechanism: Mechanism | undefined;
}

export const firstLineOf = ({ lines }: Entry): Line => lines[0] as Line;

/** Whether nothing stands between the two, and one program printed both. */
export function follows(entry: Entry | undefined, previous: Entry | undefined): boolean {
  if (!entry || !previous) return false;
  const [line, before] = [firstLineOf(entry), previous.lines.at(-1) as Line];
  return line.number === before.number + 1 && line.lane === before.lane;
}

export function joined(entries: readonly Entry[], text: string, mechanism: Mechanism): Entry {
  return { text, lines: entries.flatMap(({ lines }) => lines), mechanism };
}
