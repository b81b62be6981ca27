// A report as people read it, apart from whether a terminal or a page shows it.
import { share } from '../counts.js';

export interface Table {
  type: 'table';
  columns: string[];
  /** The first cell names the row, and the rest are figures. */
  rows: string[][];
  /** One value for each row, which a page draws as a bar. */
  chart?: { label: string; values: number[] };
}

/** Tokens without rclm and with it. A page draws them as bars. */
export interface Chart {
  type: 'chart';
  heading: string;
  bars: Bar[];
  /** On a terminal, the last of this many rows stands for all the rest. */
  maxRows: number;
}

export interface Bar {
  name: string;
  before: number;
  after: number;
}

export type Block =
  | Table
  | Chart
  | { type: 'text'; lines: string[] }
  | { type: 'figures'; figures: [label: string, value: string][] }
  | { type: 'comparison'; title: string; before: string; after: string };

export interface Section {
  title: string;
  blocks: Block[];
}

export type Column<Row> = [heading: string, cell: (row: Row) => string];

export function table<Row>(
  rows: readonly Row[],
  columns: readonly Column<Row>[],
  chart?: [label: string, value: (row: Row) => number],
): Table {
  return {
    type: 'table',
    columns: columns.map(([heading]) => heading),
    rows: rows.map((row) => columns.map(([, cell]) => cell(row))),
    chart: chart && { label: chart[0], values: rows.map(chart[1]) },
  };
}

export const chart = (heading: string, bars: Bar[], maxRows: number): Chart => ({
  type: 'chart',
  heading,
  bars,
  maxRows,
});

export const savedShare = ({ before, after }: Bar): string => wholePercent(share(before - after, before));

/** Each sentence starts a line. An empty one is left out. */
export const paragraph = (...lines: string[]): Block => ({ type: 'text', lines: lines.filter(Boolean) });

export const figures = (...pairs: [label: string, value: string][]): Block => ({ type: 'figures', figures: pairs });

export const named = (heading: string): Column<{ name: string }> => [heading, (row) => row.name];

export const whole = (value: number): string => value.toLocaleString('en-US');

export const counted = (count: number, noun: string): string => `${whole(count)} ${noun}${count === 1 ? '' : 's'}`;

export const percent = (value: number | null): string => (value === null ? 'n/a' : `${value.toFixed(1)}%`);

/** It never rounds a part up to the whole. */
export function wholePercent(value: number | null): string {
  if (value === null) return 'n/a';
  return `${value > 99 && value < 100 ? 99 : Math.round(value) || 0}%`;
}

/** Recorded text may hold control codes, which must not act on the reader's terminal. Each becomes its picture. */
export function visible(text: string): string {
  return text.replace(/\r\n/g, '\n').replace(/[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g, (code) => {
    const point = code.charCodeAt(0);
    return point < 0x20 ? String.fromCharCode(0x2400 + point) : '\ufffd';
  });
}
