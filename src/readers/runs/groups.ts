// Decides which failures are shown in their own place, and which are left to another's mark.
import { isSliver } from '../../select/sliver.js';
import { type Cause, familiesOf, saidBy } from './causes.js';
import type { Failure } from './failure.js';
import type { Vital } from './vital.js';

/** One failure that is shown, and those that its mark stands for. */
export interface Group {
  example: Failure;
  same: Failure[];
  alike: Failure[];
  /** It is the first of its family. */
  leads: boolean;
  /** It is among the first distinct failures, whose values and places always stay. */
  isFirst: boolean;
}

const FIRST_CAUSES = 10;
/** A cause that differs from another only in its values is shown for itself this many times. */
const EXAMPLES_OF_A_FAMILY = 3;

export interface Grouping {
  vital: Vital;
  /** Whether a failure of several lines may be left to the mark of one that is only like it. */
  joinsAlike: boolean;
}

const holdsVital = ({ item }: Failure, { lines }: Vital): boolean => item.lines.some(({ index }) => lines.has(index));
const isOneLine = ({ item }: Failure): boolean => item.lines.filter(({ role }) => role !== 'blank').length === 1;

/** The first of each family comes before the second of any. */
export function groupsOf(failures: readonly Failure[], { vital, joinsAlike }: Grouping): Group[] {
  const groups: Group[] = [];
  for (const [at, family] of familiesOf(failures).entries()) {
    const [first, ...siblings] = family;
    const leader = groupOf(first, true, at < FIRST_CAUSES);
    groups.push(leader);
    for (const [nth, cause] of siblings.entries()) {
      const isVital = holdsVital(cause[0], vital);
      const isExample = nth + 1 < EXAMPLES_OF_A_FAMILY && at < FIRST_CAUSES;
      const standsAlone = isVital || isExample || (!joinsAlike && !isOneLine(cause[0]));
      if (standsAlone) groups.push(groupOf(cause, false, isVital));
      else for (const failure of cause) leader.alike.push(failure);
    }
  }
  const settled = groups.flatMap((group) => settle(group, vital));
  return settled.sort((a, b) => Number(b.leads) - Number(a.leads));
}

export const alone = (example: Failure): Group => ({ example, same: [], alike: [], leads: true, isFirst: true });

function groupOf([example, ...same]: Cause, leads: boolean, isFirst: boolean): Group {
  return { example, same, alike: [], leads, isFirst };
}

/** Takes back out of a mark what it cannot stand for: a line that must be shown, or less text than the mark itself. */
function settle(group: Group, vital: Vital): Group[] {
  const apart: Group[] = [];
  const hidden = (failures: readonly Failure[]): Failure[] => {
    const isSmall =
      isSliver(failures.flatMap(({ item }) => item.lines)) || (saidBy(group.example) === '' && failures.length < 4);
    const staysInPlace = (failure: Failure): boolean => isSmall || holdsVital(failure, vital);
    for (const example of failures.filter(staysInPlace)) apart.push({ ...alone(example), leads: false });
    return failures.filter((failure) => !staysInPlace(failure));
  };
  return [{ ...group, same: hidden(group.same), alike: hidden(group.alike) }, ...apart];
}
