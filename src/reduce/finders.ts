import type { Part } from '../model/part.js';
import { type Line, runsOf } from './lines.js';
import { CI_PREFIX } from './runs/lanes.js';
import type { SpanType } from './span.js';

export interface Finder {
  type: SpanType;
  find(lines: readonly Line[], parts: readonly Part[]): Line[][];
}

export const FINDERS = {
  ciLogs: { type: 'run', find: (lines) => runsOf(lines, ({ body }) => CI_PREFIX.test(body)) },
} satisfies Record<string, Finder>;
