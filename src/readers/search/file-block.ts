// The forms of one file's hits: all, the best few, their line numbers, or only the file's name.
import type { Block, Form } from '../../model/block.js';
import type { Line } from '../../model/line.js';
import { whole } from '../blocks.js';
import { type Sample, samplesOf } from '../samples.js';
import type { Passage, ShownHit } from './files.js';
import type { Interest } from './interest.js';
import { type Frame, fileRows, nameRow } from './rows.js';

export interface RankedFile {
  frame: Frame;
  /** In the order of the output. */
  hits: readonly ShownHit[];
  /** From the most telling down. */
  passages: readonly Passage[];
  /** The interest of each of `passages`. */
  interests: readonly Interest[];
}

export const LONGEST_WAIT = 30;
/** The rounds that a file sits out before it shows hits of little interest, so that other files show better ones first. */
const ROUNDS_TO_WAIT: Partial<Record<Interest, number>> = {
  'a new wording': 2,
  'an import or markup': 10,
  'like another': 20,
  'very long': LONGEST_WAIT,
};

const linesOf = (hits: readonly ShownHit[]): Line[] => hits.map(({ line }) => line);

/** Hits with their context in the one file that the command names are a read. */
export function readBlock({ frame, hits }: RankedFile): Block {
  const forms = [whole(fileRows(frame, hits, []), 'must')] as const;
  return {
    kind: 'hits with context',
    lines: linesOf(hits),
    reason: 'they are a read of one file',
    forms,
  };
}

/** `isExample` says that the file stands for a flood of others, so that its best hit comes before their names. */
export function fileBlock({ frame, hits, passages, interests }: RankedFile, isExample: boolean): Block {
  const oddCount = interests.filter((interest) => interest === 'unlike the rest').length;
  const least = Math.max(oddCount, Number(isExample));
  // Asking for context is close to asking for the file.
  const hasContext = hits.some(({ isContext, text }) => isContext && text !== '');
  const wanted = hasContext ? passages.length : least;
  const samples = samplesOf({
    items: passages,
    linesOf,
    rowsOf(chosen) {
      const shown = new Set(chosen.flat());
      return fileRows(
        frame,
        [...shown],
        hits.filter((hit) => !shown.has(hit)),
      );
    },
    least: least || 1,
    wanted,
  });
  const isWholeWanted = hasContext || (least > 0 && samples.length === 0);
  const all: Sample = { ...whole(fileRows(frame, hits, []), isWholeWanted ? 'should' : 'may'), count: passages.length };
  const numbers: Form = {
    name: 'line numbers',
    tier: hasContext ? 'should' : 'may',
    rows: [nameRow(frame, hits, true)],
  };
  const name: Form = { name: 'name', tier: 'should', rows: [nameRow(frame, hits, false)] };

  const rising = least > 0 ? [] : [name, numbers];
  let waited = 0;
  for (const form of [...samples.toReversed(), all]) {
    const wait = ROUNDS_TO_WAIT[interests[form.count - 1] as Interest] ?? 0;
    // To sit a round out is to ask for the same form again.
    for (const last = rising.at(-1); last && waited < wait; waited++)
      rising.push(last.tier === form.tier ? last : { ...last, tier: form.tier });
    rising.push(form);
  }
  return {
    kind: 'hits in a file',
    lines: linesOf(hits),
    counts: { noun: 'file', items: [frame.first] },
    reason: `its best hit is ${interests[0]}`,
    forms: rising.reverse() as [Form, ...Form[]],
  };
}
