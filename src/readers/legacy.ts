// Runs the line ranker's reducers as readers, until each type has its own.
import type { Row } from '../model/block.js';
import type { Line } from '../model/line.js';
import type { Finder as OldFinder } from '../reduce/finders.js';
import { newLine, type Line as OldLine, toPieces } from '../reduce/lines.js';
import type { Reducer, SpanType } from '../reduce/span.js';
import { DEFAULT_SETTINGS } from '../settings/settings.js';
import type { Finder, Reader } from './reader.js';

const oldLines = (lines: readonly Line[]): OldLine[] =>
  lines.map(({ text, start, end, number }) => newLine(text, start, end, number));

export function legacyReader(type: SpanType, reducer: Reducer): Reader {
  return {
    type,
    wrapping: 'none',
    read(lines, { call, parts, rules, allows, mayHaveFailed, skimmed }) {
      const old = oldLines(lines);
      const span = { type, lines: old, parts: [...parts], share: 1, room: call.cap ?? Number.POSITIVE_INFINITY };
      reducer(span, { call, settings: { ...DEFAULT_SETTINGS, rules }, allows, mayHaveFailed, skimmed });
      let at = 0;
      const rows = toPieces(old).flatMap((piece): Row[] => {
        at += piece.lineCount;
        const own = lines.slice(at - piece.lineCount, at);
        if (piece.kind !== 'rewritten') return piece.kind === 'verbatim' ? own : [];
        const text = piece.text === '\n' ? ' ' : piece.text.slice(0, -1);
        return [{ lines: own, text, mechanism: piece.mechanism, lossy: piece.lossy }];
      });
      const forms = [{ name: 'ranked', tier: 'must', rows }] as const;
      return { blocks: [{ kind: type, lines, reason: 'ranked by line', forms }], budget: 'listing' };
    },
  };
}

export function legacyFinder({ find }: OldFinder, reader: Reader): Finder {
  return {
    reader,
    find(lines, { parts }) {
      const old = oldLines(lines);
      const originals = new Map(old.map((line, at) => [line, lines[at] as Line]));
      return find(old, parts).map((run) => run.map((line) => originals.get(line) as Line));
    },
  };
}
