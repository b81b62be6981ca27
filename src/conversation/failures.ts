// In a loop of edits and tests, a failure that has not changed keeps its name and message, and refers back for the rest.
import { pointerMark } from '../deliver/pointer-marks.js';
import { groupBy } from '../group-by.js';
import type { Block } from '../model/block.js';
import { describesFailure, showsFailure } from './kept.js';
import { isWorthMark, pointerOver, type Replacement, type ShownLine, stretchesOf } from './lines.js';
import { callOrigin } from './origins.js';
import type { Print } from './prints.js';
import type { Result } from './result.js';
import type { Sighting } from './sighting.js';

const FAILURE_KINDS = ['failed test', 'error'];
/** How long the test took, after its name. The name shows again anyway, so this may differ. */
const DURATION = /[ ([][\d.]+ ?m?s[)\]]?$/;
/** `<Cart object at 0x7f3a5c1d2e80>` and `/tmp/run-12/out` differ on every run. */
const ADDRESS_OR_TEMPORARY_PATH = / at 0x[\da-f]{8,}|\/tmp\/|\/var\/folders\//i;

/** Such a line may differ, and then shows. A compared value may not: the failure would be another. */
const mayDiffer = (text: string): boolean => ADDRESS_OR_TEMPORARY_PATH.test(text) && !describesFailure(text);

interface EarlierRun {
  sighting: Sighting;
  shown: (Print | null)[];
  known: Set<Print | null>;
}

export const isFailure = (block?: Block): boolean => FAILURE_KINDS.includes(block?.kind ?? '');

export function failurePointers(result: Result, blocks: readonly (Block | undefined)[]): Replacement[] {
  const { lines, sightings, topic } = result;
  const failures = groupBy(
    [...lines.keys()].filter((at) => isFailure(blocks[at])),
    (at) => blocks[at] as Block,
  );
  if (failures.size === 0) return [];
  const runs = sightings
    .filter(({ request }) => request === topic.request)
    .map((sighting): EarlierRun => {
      const shown = shownPrints(sighting);
      return { sighting, shown, known: new Set(shown) };
    });

  return [...failures].flatMap(([block, indexes]) => {
    const stays = staysOf(block);
    const asShown = indexes.map((at) => lines[at] as ShownLine).filter(({ text }) => text !== undefined);
    // The earlier run showed it in the same form, or whole.
    const forms = [asShown.map(({ text }) => text as string), block.lines.map(({ lane, text }) => lane + text)];
    const isNew = (text: string, { known }: EarlierRun): boolean => mayDiffer(text) && !known.has(result.print(text));
    const wantedIn = (run: EarlierRun, texts: readonly string[]): (Print | undefined)[] =>
      texts.map((text, at) => ((at === 0 && DURATION.test(text)) || isNew(text, run) ? undefined : result.print(text)));
    const earlier = runs.find((run) => forms.some((texts) => holds(run.shown, wantedIn(run, texts))));
    if (!earlier) return [];

    const origin = callOrigin(result, earlier.sighting);
    const range = { from: indexes[0] as number, to: (indexes.at(-1) as number) + 1 };
    const mayGo = (line: ShownLine): boolean => !stays(line) && !isNew(line.text as string, earlier);
    return stretchesOf(lines, range, (at) => blocks[at] === block && mayGo(lines[at] as ShownLine))
      .filter((span) => isWorthMark(lines, span))
      .map((span) =>
        pointerOver(lines, span, 'repeats', (lineCount) => pointerMark({ lineCount, partOf: 'failure' }, origin)),
      );
  });
}

/** Names, messages and compared values stay, and so do the marks for what was left out the first time too. */
function staysOf({ lines, gist = lines, counts }: Block): (line: ShownLine) => boolean {
  const named = [...gist, ...(counts?.items ?? [])];
  return ({ text, unit: { firstLine, lineCount } }) =>
    text === undefined ||
    describesFailure(text) ||
    named.some(({ number }) => number >= firstLine && number < firstLine + lineCount);
}

/**
 * For a result whose failures no reader has told apart: the first line that may belong to a new or changed one, or the
 * number of lines when the last run of this command reported the same errors and values.
 */
export function startOfNewFailure({ call, plan, lines, prints, sightings, topic }: Result): number {
  if (!showsFailure(lines, call, plan)) return lines.length;
  const last = sightings.find(({ request }) => request === topic.request);
  const known = new Set<Print | undefined>(last?.passages.flatMap((passage) => passage.prints));
  const errors = [...lines.keys()].filter((at) => describesFailure(lines[at]?.text ?? ''));
  if (errors.every((at) => known.has(prints[at]) || DURATION.test(lines[at]?.text ?? ''))) return lines.length;
  // A test runner may quote the test above the first line that says what went wrong.
  return plan?.parts.some(({ output }) => output === 'tests') ? 0 : (errors[0] as number);
}

/** The lines that a result gave the agent, read on across its marks. A line that was pointed at matches nothing. */
function shownPrints({ passages }: Sighting): (Print | null)[] {
  return passages.flatMap(({ prints, pointed = [], written }) => {
    const shown: (Print | null)[] = written ? [] : [...prints];
    for (const [from, to] of pointed) shown.fill(null, from, to);
    return shown;
  });
}

/** Whether `wanted` comes in one piece. Undefined stands for any line. */
function holds(shown: readonly (Print | null)[], wanted: readonly (Print | undefined)[]): boolean {
  if (!wanted.some(Boolean)) return false;
  return shown.some((_, start) => wanted.every((print, at) => print === undefined || shown[start + at] === print));
}
