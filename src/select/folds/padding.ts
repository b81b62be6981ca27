// Rules and padding, where no value can be hiding in them.
import type { Line } from '../../model/line.js';
import { type Entry, firstLineOf } from './entry.js';

const MAX_LENGTH = 400;
/** A rule that starts at the margin, or is drawn with box characters, underlines no source. */
const DECORATED = /^[=_─━⎯*-]{8}|[─━⎯]{8}$|^(?:_ ){8}/;
const RULE = /(?<=^| )([=_─━⎯*-]|_ )\1{5,}(?= |$|\[)/g;
/** A table's borders and a diff's underlines line up with the text beside them. */
const LINES_UP = /^[-=_ ]*[-=_] +[-=_]+(?: |$)(?<!^(?:_ )+)/;
/** With a second gap, the line may be a row whose empty cell is only a wider gap. */
const ONE_WIDE_GAP = /^( *\S+(?: \S+)*) {3,}(\S+(?: {1,2}\S+)*)$/;

export function foldPadding(entries: readonly Entry[], isRoutine: (line: Line) => boolean): Entry[] {
  return entries.map((entry) => {
    if (entry.mechanism || entry.text.length > MAX_LENGTH) return entry;
    const text = unpadded(entry.text, isRoutine(firstLineOf(entry)));
    return text === entry.text ? entry : { ...entry, text, mechanism: 'padding' };
  });
}

function unpadded(text: string, isRoutine: boolean): string {
  if (DECORATED.test(text)) return LINES_UP.test(text) ? text : text.replace(RULE, '$1$1$1');
  return isRoutine && text.includes('   ') ? text.replace(ONE_WIDE_GAP, '$1 $2') : text;
}
