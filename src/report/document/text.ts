import { type Bar, type Block, type Chart, type Section, savedShare, type Table, visible, whole } from './document.js';

const WIDTH = 100;
const MAX_NAME_WIDTH = 48;

export function renderText(sections: readonly Section[]): string {
  const parts = sections.map(({ title, blocks }, at) => {
    const body = blocks.map(renderBlock).filter(Boolean).join('\n\n');
    // The first title would only repeat the command that was just typed.
    return at === 0 ? body : [title, '─'.repeat(title.length), body].join('\n');
  });
  return visible(`${parts.join('\n\n')}\n`);
}

function renderBlock(block: Block): string {
  switch (block.type) {
    case 'text':
      return block.lines.map(wrapped).join('\n');
    case 'chart':
      return renderChart(block);
    case 'figures':
      return align(block.figures);
    case 'table':
      return renderTable(block);
    case 'comparison':
      return [block.title, '  before:', quoted(block.before), '  after:', quoted(block.after)].join('\n');
  }
}

const wrapped = (line: string): string => line.replace(new RegExp(`(.{1,${WIDTH}})(?: |$)`, 'g'), '$1\n').trimEnd();

function renderChart({ heading, bars, maxRows }: Chart): string {
  const fitting = bars.length > maxRows ? [...bars.slice(0, maxRows - 1), together(bars.slice(maxRows - 1))] : bars;
  const rows = fitting.map((bar) => [bar.name, whole(bar.before), whole(bar.after), savedShare(bar)]);
  return rows.length > 0 ? align([[heading, 'Tokens without', 'With rclm', 'Saved'], ...rows]) : '';
}

function together(bars: readonly Bar[]): Bar {
  const sum = (side: 'before' | 'after'): number => bars.reduce((total, bar) => total + bar[side], 0);
  return { name: `${bars.length} more`, before: sum('before'), after: sum('after') };
}

const quoted = (text: string): string =>
  text
    .trimEnd()
    .split('\n')
    .map((line) => `  │ ${line}`)
    .join('\n');

const renderTable = ({ columns, rows }: Table): string => (rows.length === 0 ? 'None.' : align([columns, ...rows]));

function align(given: readonly string[][]): string {
  const rows = given.map((row) => row.map(onOneLine));
  const widths = (rows[0] ?? []).map((_, at) => rows.reduce((most, row) => Math.max(most, row[at]?.length ?? 0), 0));
  const pad = (cell: string, at: number): string => cell[at === 0 ? 'padEnd' : 'padStart'](widths[at] ?? 0);
  return rows.map((row) => row.map(pad).join('  ').trimEnd()).join('\n');
}

function onOneLine(cell: string): string {
  const line = cell.replace(/\s/g, ' ');
  return line.length > MAX_NAME_WIDTH ? `${line.slice(0, MAX_NAME_WIDTH - 1)}…` : line;
}
