import { type Block, type Chart, type Section, savedShare, type Table, visible, whole } from './document.js';
import { STYLE } from './style.js';

/** The page runs no script and loads nothing, whatever a recorded command printed. */
const POLICY = "default-src 'none'; style-src 'unsafe-inline'";
/** In percent of its row, which leaves room for the number after it. */
const LONGEST_BAR = 78;

/** One self-contained page. The first section's title is the page's, and the details stay folded until asked for. */
export function renderHtml(sections: readonly Section[], details: readonly Section[]): string {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
${element('title', sections[0]?.title ?? '')}
<style>${STYLE}</style>
</head>
<body><main>
${sections.map(renderSection).join('\n')}
<details><summary>All the figures</summary>
${details.map((section) => renderSection(section, 1)).join('\n')}
</details>
</main></body>
</html>
`;
}

const renderSection = ({ title, blocks }: Section, at: number): string =>
  `<section>${element(at === 0 ? 'h1' : 'h2', title)}\n${blocks.map(renderBlock).join('\n')}</section>`;

/** The only way that text enters the page. */
function element(tag: string, text: string): string {
  return `<${tag}>${visible(text).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`)}</${tag}>`;
}

function renderBlock(block: Block): string {
  switch (block.type) {
    case 'text':
      return block.lines.map((line) => `<p>${withCode(line)}</p>`).join('');
    case 'chart':
      return renderChart(block);
    case 'figures':
      return `<dl>${block.figures.map(([label, value]) => `<div>${element('dt', label)}${element('dd', value)}</div>`).join('')}</dl>`;
    case 'table':
      return block.rows.length === 0 ? element('p', 'None.') : renderTable(block);
    case 'comparison':
      return `${element('h3', block.title)}<div class="pair">${pane('Without rclm', block.before)}${pane('With rclm', block.after)}</div>`;
  }
}

/** What stands in backticks is a command to type. */
const withCode = (line: string): string =>
  line
    .split('`')
    .map((part, at) => element(at % 2 ? 'code' : 'span', part))
    .join('');

/** All bars share one scale. */
function renderChart({ bars }: Chart): string {
  const largest = Math.max(1, ...bars.flatMap(({ before, after }) => [before, after]));
  const drawn = (kind: string, tokens: number): string =>
    `<div class="bar"><i class="${kind}" style="width:${((LONGEST_BAR * tokens) / largest).toFixed(1)}%"></i>${element('small', whole(tokens))}</div>`;
  const rows = bars.map(
    (bar) =>
      `<div class="row">${element('span', bar.name)}<div>${drawn('before', bar.before)}${drawn('gain', bar.after)}</div>${element('b', `${savedShare(bar)} saved`)}</div>`,
  );
  const legend = '<i class="before"></i>Tokens without rclm <i class="gain"></i>With rclm';
  return `<figure class="bars"><figcaption>${legend}</figcaption>\n${rows.join('\n')}</figure>`;
}

const pane = (caption: string, text: string): string =>
  `<figure>${element('figcaption', caption)}${element('pre', text)}</figure>`;

function renderTable({ columns, rows, chart }: Table): string {
  const largest = chart?.values.reduce((most, value) => Math.max(most, Math.abs(value)), 0) || 1;
  const bar = (value = 0): string =>
    `<td class="chart"><span class="${value < 0 ? 'loss' : 'gain'}" style="width:${((100 * Math.abs(value)) / largest).toFixed(1)}%"></span></td>`;
  const head = [...columns, ...(chart ? [chart.label] : [])].map((heading) => element('th', heading)).join('');
  const body = rows.map(
    (row, at) => `<tr>${row.map((cell) => element('td', cell)).join('')}${chart ? bar(chart.values[at]) : ''}</tr>`,
  );
  return `<div class="scroll"><table${chart ? ' class="charted"' : ''}><thead><tr>${head}</tr></thead><tbody>\n${body.join('\n')}\n</tbody></table></div>`;
}
