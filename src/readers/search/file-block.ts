// The forms of one file's hits: all, the best few, their line numbers, or only the file's name.
import type { Block, Form } from '../../model/block.js';
import type { Line } from '../../model/line.js';
import { whole } from '../blocks.js';
import { byPlace, samplesOf } from '../samples.js';
import type { Passage } from './files.js';
import type { Interest } from './interest.js';
import { type Frame, fileRows, nameRow } from './rows.js';

/** The rounds that a file sits out before it shows hits of little interest, so that other files show better ones first. */
const ROUNDS_TO_WAIT: Partial<Record<Interest, number>> = { 'a new wording': 2, 'like another': 20, 'very long': 30 };

const linesOf = (passage: Passage): Line[] => passage.map(({ line }) => line);

/** `passages` are in order of preference. `isRead` says that they are most of a file that the command named. */
export function fileBlock(
  frame: Frame,
  passages: readonly Passage[],
  interests: ReadonlyMap<Passage, Interest>,
  isRead: boolean,
): Block {
  const hits = passages.flat();
  const file = {
    kind: 'hits in a file',
    lines: linesOf(hits).sort(byPlace),
    counts: { noun: 'file', items: [frame.first] },
  };
  const all = fileRows(frame, hits, []);
  if (isRead) return { ...file, reason: 'hits with their context in one file are a read', forms: [whole(all, 'must')] };

  const best = interests.get(passages[0] as Passage);
  const oddCount = passages.filter((passage) => interests.get(passage) === 'unlike the rest').length;
  // Asking for context is close to asking for the file.
  const hasContext = hits.some(({ isContext }) => isContext);
  const samples = samplesOf({
    items: passages,
    linesOf,
    rowsOf: (shown, hidden) => fileRows(frame, shown.flat(), hidden.flat()),
    least: oddCount || 1,
    wanted: hasContext ? passages.length : oddCount,
  });
  const isWholeWanted = hasContext || (oddCount > 0 && samples.length === 0);
  const numbers: Form = {
    name: 'line numbers',
    tier: hasContext ? 'should' : 'may',
    rows: [nameRow(frame, hits, true)],
  };
  const name: Form = { name: 'name', tier: 'should', rows: [nameRow(frame, hits, false)] };

  const rising = oddCount > 0 ? [] : [name, numbers];
  let waited = 0;
  for (const form of [...samples.toReversed(), whole(all, isWholeWanted ? 'should' : 'may')]) {
    const dullest = passages[('count' in form ? form.count : passages.length) - 1] as Passage;
    const wait = ROUNDS_TO_WAIT[interests.get(dullest) as Interest] ?? 0;
    // To sit a round out is to ask for the same form again.
    for (const last = rising.at(-1); last && waited < wait; waited++) rising.push(last);
    rising.push(form);
  }
  return { ...file, reason: `its best hit is ${best}`, forms: rising.reverse() as [Form, ...Form[]] };
}
