// Decides which failures are shown in their own place, and which are left to another's mark.
import { isSliver } from '../../select/sliver.js';
import { findOdd } from '../odd.js';
import { type Cause, familiesOf, saidBy, withoutNoise, wordingOf } from './causes.js';
import type { Failure } from './failure.js';
import type { Vital } from './vital.js';

/** One failure that is shown, and those that its mark stands for. */
export interface Group {
  example: Failure;
  same: Failure[];
  alike: Failure[];
  /** How it relates to the failures before it: it is of a new family, has new words, or has only other values. */
  novelty: 'family' | 'wording' | 'values';
  /** It is among the first distinct failures, whose values and places always stay. */
  isFirst: boolean;
}

const FIRST_CAUSES = 10;
/** Of one family, this many causes are shown for themselves: for new words, and for other values alone. */
const EXAMPLES = { wording: 9, values: 2 };
/** So many more are shown for being rare, by the first lines of their messages. */
const ODD = { causes: 2, lines: 8, rarity: 0.03 };
/** Fewer bare names than this are shown as the tool printed them. */
const MIN_BARE_NAMES = 4;

export interface Grouping {
  vital: Vital;
  /** Whether a failure of several lines may be left to the mark of one that is only like it. */
  joinsAlike: boolean;
}

/** A mark can quote the line that names a test, but no other. */
function holdsVital({ item, name }: Failure, { lines }: Vital): boolean {
  return item.lines.some((line) => lines.has(line.index) && !(name && line === item.head));
}

const isOneLine = ({ item }: Failure): boolean => item.lines.filter(({ role }) => role !== 'blank').length === 1;

/** The first of each family comes before the second of any. */
export function groupsOf(failures: readonly Failure[], { vital, joinsAlike }: Grouping): Group[] {
  const groups: Group[] = [];
  for (const [at, [first, ...siblings]] of familiesOf(failures).entries()) {
    const leader = groupOf(first, 'family', at < FIRST_CAUSES);
    groups.push(leader);
    const wordings = new Set([wordingOf(leader.example)]);
    const hasExamples = at < FIRST_CAUSES && leader.example.item.kind !== 'warning';
    const left = hasExamples ? { ...EXAMPLES } : { wording: 0, values: 0 };
    const odd = hasExamples ? oddAmong(siblings) : [];
    for (const cause of siblings) {
      const [example] = cause;
      const wording = wordingOf(example);
      const novelty = wordings.has(wording) ? 'values' : 'wording';
      wordings.add(wording);
      const isVital = holdsVital(example, vital) || odd.includes(cause);
      const standsAlone = isVital || left[novelty]-- > 0 || (!joinsAlike && !isOneLine(example));
      if (standsAlone) groups.push(groupOf(cause, novelty, isVital));
      else for (const failure of cause) leader.alike.push(failure);
    }
  }
  const order: readonly Group['novelty'][] = ['family', 'wording', 'values'];
  const settled = groups.flatMap((group) => settle(group, vital));
  return settled.sort((a, b) => order.indexOf(a.novelty) - order.indexOf(b.novelty));
}

/** Among many failures of one family, those that say something unlike the rest, such as the one negative total. */
function oddAmong(causes: readonly Cause[]): Cause[] {
  const messages = causes.map(([{ message }]) => message.slice(0, ODD.lines).map(({ body }) => withoutNoise(body)));
  const odd = findOdd(messages).filter(({ rarity, nth }) => rarity <= ODD.rarity && nth === 0);
  return odd.slice(0, ODD.causes).map(({ at }) => causes[at] as Cause);
}

export const alone = (example: Failure): Group => groupOf([example], 'family', true);

function groupOf([example, ...same]: Cause, novelty: Group['novelty'], isFirst: boolean): Group {
  return { example, same, alike: [], novelty, isFirst };
}

/** Takes back out of a mark what it cannot stand for: a line that must be shown, or less text than the mark itself. */
function settle(group: Group, vital: Vital): Group[] {
  const apart: Group[] = [];
  const hidden = (failures: readonly Failure[]): Failure[] => {
    const areFewNames = saidBy(group.example) === '' && failures.length < MIN_BARE_NAMES;
    const isSmall = areFewNames || isSliver(failures.flatMap(({ item }) => item.lines));
    const staysInPlace = (failure: Failure): boolean => isSmall || holdsVital(failure, vital);
    for (const failure of failures.filter(staysInPlace))
      apart.push(groupOf([failure], 'values', holdsVital(failure, vital)));
    return failures.filter((failure) => !staysInPlace(failure));
  };
  return [{ ...group, same: hidden(group.same), alike: hidden(group.alike) }, ...apart];
}
