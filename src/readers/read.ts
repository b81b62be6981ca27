// Hands each section of an output to its reader, and keeps whatever no reader claims.
import { counted, mark } from '../deliver/marks.js';
import type { Block, Reading } from '../model/block.js';
import type { Line } from '../model/line.js';
import { unwrap } from '../unwrap/unwrap.js';
import { folded, plainBlock, whole } from './blocks.js';
import type { Context, Section } from './reader.js';
import { patternOf, plannedRules } from './runs/rules.js';
import { sectionsOf } from './sections.js';

export interface ReadOutput {
  readings: Reading[];
  /** A sentence for each reader that threw. */
  faults: string[];
}

export function readOutput(lines: readonly Line[], context: Context): ReadOutput {
  const faults: string[] = [];
  const readings = sectionsOf(lines, context).map((section): Reading => {
    try {
      return readSection(section, { ...context, parts: section.parts, next: section.next });
    } catch (error) {
      const { type } = section.reader;
      // An error's message may quote the output, which is not to be stored.
      faults.push(`the ${type} reader threw a ${(error as Error).name}`);
      return { type, budget: 'answer', blocks: [plainBlock('text', section.lines, 'must', 'its reader threw')] };
    }
  });
  return { readings, faults };
}

function readSection({ reader, lines: wrapped }: Section, context: Context): Reading {
  const screenStart = patternOf(plannedRules(context.parts), 'screen');
  const { lines, overdrawn } = unwrap(wrapped, reader.wrapping, context.allows, screenStart);
  const { blocks, budget, allowance } = reader.read(lines, context);
  return {
    type: reader.type,
    budget,
    allowance,
    folds: reader.folds,
    blocks: [...blocks, ...unclaimed(lines, blocks), ...earlierScreens(overdrawn)],
  };
}

function unclaimed(lines: readonly Line[], blocks: readonly Block[]): Block[] {
  if (blocks.reduce((count, block) => count + block.lines.length, 0) === lines.length) return [];
  const claimed = new Set(blocks.flatMap((block) => block.lines.map(({ index }) => index)));
  const rest = lines.filter(({ index }) => !claimed.has(index));
  return [plainBlock('text', rest, 'must', 'no reader knows these lines')];
}

function earlierScreens(lines: readonly Line[]): Block[] {
  if (lines.length === 0) return [];
  const row = folded(lines, mark(`${counted(lines.length, 'line')} of earlier screens, redrawn below`), 'redraws');
  return [{ kind: 'earlier screens', lines, reason: 'the program drew over them', forms: [whole([row], 'must')] }];
}
