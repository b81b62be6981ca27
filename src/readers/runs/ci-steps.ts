// The steps of a GitHub Actions log. When one has failed, the others are routine.
import type { Line } from '../../model/line.js';

export interface Step {
  /** The line that names it. What comes before the first step has none. */
  title?: Line;
  /** The runner's echo of the step's script and environment, which may say "error" without meaning it. */
  header: Line[];
  lines: Line[];
  hasFailed: boolean;
}

const TITLE = '##[group]Run ';
const END_OF_HEADER = '##[endgroup]';
const CLEAN_UP = 'Post job cleanup';
const FAILED = '##[error]';

/** `lines` are one job's. Any other output is one step with no title. */
export function stepsOf(lines: readonly Line[]): Step[] {
  const steps: Step[] = [{ header: [], lines: [], hasFailed: false }];
  let inHeader = false;
  for (const line of lines) {
    const { body } = line;
    const isTitle = body.startsWith(TITLE);
    if (isTitle || body.startsWith(CLEAN_UP)) {
      steps.push({ title: line, header: [], lines: [], hasFailed: false });
      inHeader = isTitle;
      continue;
    }
    const step = steps.at(-1) as Step;
    step.hasFailed ||= body.startsWith(FAILED);
    inHeader &&= !body.startsWith(FAILED);
    (inHeader ? step.header : step.lines).push(line);
    inHeader &&= !body.startsWith(END_OF_HEADER);
  }
  return steps;
}
