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

/** The steps that prepare a job and clean up after it: `actions/checkout`, `setup-node`, a cache. */
const SET_UP = /^##\[group\]Run (?:actions\/checkout|\S*(?:setup|cache)[\w-]*)(?:\/\w+)?@|^Post job cleanup/;

export const isSetUp = ({ title }: Step): boolean => SET_UP.test(title?.body ?? '');

export const oneStep = (lines: readonly Line[]): Step => ({ header: [], lines: [...lines], hasFailed: false });

/** `lines` are one job's. Any other output is one step with no title. */
export function stepsOf(lines: readonly Line[]): Step[] {
  const steps: Step[] = [oneStep([])];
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
  return steps.map(withEndedHeader);
}

/** Where the end of a header is missing, as in a log that was filtered, nothing says that those lines are one. */
function withEndedHeader(step: Step): Step {
  const hasEnded = step.header.at(-1)?.body.startsWith(END_OF_HEADER) ?? true;
  return hasEnded ? step : { ...step, header: [], lines: [...step.header, ...step.lines] };
}
