// Puts back the prefix that a task runner or CI service gave each line, once for a run of lines where that is shorter.
import type { Line } from '../model/line.js';
import { runsOf } from '../runs-of.js';

/** With fewer lines, a heading of their own saves nothing. */
const MIN_RUN = 3;

/** `shown` are the lines at which some text stands, in order. */
export function laneWriter(shown: readonly Line[], folds: boolean): (line: Line, text: string) => string {
  const runs = folds ? runsOf(shown, ({ lane }) => lane || undefined).filter((run) => run.length >= MIN_RUN) : [];
  const firsts = new Set(runs.map(([first]) => first));
  const members = new Set(runs.flat());
  return (line, text) => {
    if (!members.has(line)) return line.lane + text;
    const indented = text === '' ? '' : ` ${text.replaceAll('\n', '\n ')}`;
    return firsts.has(line) ? `${line.lane.trimEnd()}\n${indented}` : indented;
  };
}
