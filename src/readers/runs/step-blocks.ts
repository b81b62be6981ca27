// The parts of a CI log that are not read as a run: the runner's echo of each script, and the steps that did not fail.
import type { Block } from '../../model/block.js';
import type { Line } from '../../model/line.js';
import { plainBlock, whole } from '../blocks.js';
import { clipped } from '../clip.js';
import type { Step } from './ci-steps.js';
import type { Run } from './run.js';

const LINE_LENGTH = 300;
const TITLE_LENGTH = 120;

export function titleBlock(title: Line, { vital }: Run): Block {
  const isVital = vital.lines.has(title.index);
  const rows = [clipped(title, isVital ? LINE_LENGTH : TITLE_LENGTH)];
  const forms: Block['forms'] = [whole(rows, isVital ? 'needed' : 'routine')];
  return { kind: 'step', lines: [title], reason: 'it is shown with what is under it', forms };
}

/** One of the log's first distinct errors stays even here, under its step's title. */
export function unreadBlocks(step: Step, run: Run, heading?: Block): Block[] {
  const isSkipped = run.skipped.has(step);
  const lines = isSkipped ? [...step.header, ...step.lines] : step.header;
  const errors = lines.filter(({ index }) => run.vital.lines.has(index));
  const rest = lines.filter(({ index }) => !run.vital.lines.has(index));
  const rows = errors.map((line) => clipped(line, LINE_LENGTH));
  const reason = 'it is among the first distinct errors';
  const blocks: Block[] = [
    { kind: 'text', lines: errors, heading, reason, forms: [whole(rows, 'needed')] },
    plainBlock('routine', rest, 'routine', isSkipped ? 'its step did not fail' : 'the CI runner echoes the script'),
  ];
  return blocks.filter((block) => block.lines.length > 0);
}
