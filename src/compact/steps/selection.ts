// Cuts a text into whole lines or array elements, and joins a selection of them again. A model only names positions.
import type { Node } from 'jsonc-parser';
import { counted, gapMark, mark } from '../../deliver/marks.js';
import { jsonTreeOf, sourceOf } from '../../json-text.js';
import type { LineRange } from '../../model/store.js';

export interface Units {
  noun: 'line' | 'element';
  items: string[];
  /** The text with a mark in place of each gap, and the lines of the original that this leaves out. */
  without(gaps: readonly LineRange[]): { shown: string; omitted: LineRange[] };
}

export function unitsOf(text: string): Units {
  const root = jsonTreeOf(text);
  const array = root && mainArray(root);
  return array ? elementsOf(text, array) : linesOf(text);
}

/** The array that makes up most of a JSON value, as in `{"total": 90, "items": […]}`. */
function mainArray(node: Node, length = node.length): Node | undefined {
  if (node.type === 'array' && (node.children?.length ?? 0) > 1) return node;
  const child = node.children?.find((child) => child.length > length / 2);
  return child && mainArray(child, length);
}

function linesOf(text: string): Units {
  const items = text.split(/(?<=\n)/);
  const markOf = ([first, last]: LineRange): string =>
    `${gapMark({ firstLine: first, lineCount: last - first + 1 })}\n`;
  return {
    noun: 'line',
    items,
    without: (gaps) => ({ shown: fill(items, gaps, markOf).join(''), omitted: [...gaps] }),
  };
}

function elementsOf(text: string, { children = [], offset, length }: Node): Units {
  const items = children.map((child) => sourceOf(text, child));
  const markOf = ([first, last]: LineRange): string =>
    JSON.stringify(mark(`${counted(last - first + 1, 'element')} omitted`));
  return {
    noun: 'element',
    items,
    without(gaps) {
      let line = 1;
      let at = 0;
      const lineAt = (position: number): number => {
        for (; at < position; at++) if (text[at] === '\n') line++;
        return line;
      };
      const omitted: LineRange[] = [];
      for (const [first, last] of gaps) {
        const [from, to] = [children[first - 1], children[last - 1]] as [Node, Node];
        const range: LineRange = [lineAt(from.offset), lineAt(to.offset + to.length)];
        const previous = omitted.at(-1);
        if (previous && previous[1] >= range[0]) previous[1] = range[1];
        else omitted.push(range);
      }
      const kept = fill(items, gaps, markOf).join(',\n');
      return { shown: `${text.slice(0, offset)}[\n${kept}\n]${text.slice(offset + length)}`, omitted };
    },
  };
}

function fill(items: readonly string[], gaps: readonly LineRange[], markOf: (gap: LineRange) => string): string[] {
  const pieces = gaps.flatMap((gap, at) => [...items.slice(gaps[at - 1]?.[1] ?? 0, gap[0] - 1), markOf(gap)]);
  return [...pieces, ...items.slice(gaps.at(-1)?.[1] ?? 0)];
}

/** What no range covers, of the positions from 1 to `count`. */
export function gapsBetween(kept: readonly LineRange[], count: number): LineRange[] {
  const gaps: LineRange[] = [];
  let next = 1;
  for (const [first, last] of kept.toSorted((a, b) => a[0] - b[0])) {
    if (first > next) gaps.push([next, first - 1]);
    next = Math.max(next, last + 1);
  }
  return next <= count ? [...gaps, [next, count]] : gaps;
}

/** Reads `{"keep": ["3", "7-12"]}`, or the bare list. Undefined for anything else, or a position that was not shown. */
export function readPositions(reply: string, [first, last]: LineRange): LineRange[] | undefined {
  const unfenced = reply.replace(/^```\w*|```$/g, '').trim();
  const listed = /^\{\s*"keep"\s*:(.*)\}$/s.exec(unfenced)?.[1]?.trim() ?? unfenced;
  if (listed === '') return undefined;
  const list = (/^\[(.*)\]$/s.exec(listed)?.[1] ?? listed).trim();
  const ranges = (list === '' ? [] : list.split(',')).map((item): LineRange => {
    const [, from, to = from] = /^"?(\d+)(?: ?- ?(\d+))?"?$/.exec(item.trim()) ?? [];
    return [Number(from), Number(to)];
  });
  return ranges.every(([from, to]) => first <= from && from <= to && to <= last) ? ranges : undefined;
}
