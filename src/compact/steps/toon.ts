import { mark } from '../../deliver/marks.js';
import { toToon } from '../../readers/json/toon.js';
import { isExact } from '../calls.js';
import { isSmaller, tokensIn } from '../size.js';
import { isSettled } from './reduce.js';
import { candidates, changeOutputs, type Step } from './step.js';

/** Below this, a changed look costs the reader more than it saves. */
const MIN_TOKENS = 50;

/** The header that TOON gives an array of objects with the same keys: `[3]{id,name}:`. */
const TABLE_HEADER = /\[\d+\]\{[^\n]*\}:\n/;

export const tabulate: Step = (job, draft) =>
  changeOutputs(candidates(job, draft), draft, (output, text) => {
    if (!/^\s*[[{]/.test(text) || tokensIn(text) < MIN_TOKENS) return undefined;
    if (isExact(output.call, text, job.settings)) return undefined;
    const table = toToon(text);
    if (table === undefined || !TABLE_HEADER.test(table)) return undefined;
    // An agent may go on to parse what a command prints, so it must know that this was JSON.
    const toon = output.call.kind === 'shell' ? `${mark('JSON repacked as TOON')}\n${table}` : table;
    if (!isSmaller(toon, text)) return undefined;
    return !job.options.steps.includes('reduce') || isSettled(job, output, toon) ? toon : undefined;
  });
