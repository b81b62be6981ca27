import type { Call } from '../model/call.js';
import { mayReadProgress } from '../model/part.js';
import { type Reduction, untouched } from '../model/pieces.js';
import type { Plan } from '../model/plan.js';
import { planLine } from '../plan/plan.js';
import { planToolCall } from '../plan/tool-plan.js';
import type { Settings } from '../settings/settings.js';
import { loadReducers } from './lazy.js';

/** Smaller outputs stay exact. */
const MIN_BYTES = 350;

/** Decides what to show of a call's output. It is pure: it does no I/O. */
export function reduce(call: Call, output: Buffer, settings: Settings): Reduction & { plan: Plan } {
  const plan =
    call.plan ?? (call.kind === 'shell' ? planLine(call.command ?? '', settings) : planToolCall(call, settings));
  // A line can ask for less than the settings do, but observing never changes what the agent sees.
  const inForce = plan.mode && settings.mode !== 'observe' ? { ...settings, mode: plan.mode } : settings;
  const staysWhole =
    (plan.exactBecause && !mayHoldProgress(plan, output)) ||
    plan.mode === 'observe' ||
    inForce.mode === 'off' ||
    call.alreadyReduced ||
    output.length < MIN_BYTES ||
    output.includes(0);
  const read = staysWhole ? undefined : loadReducers().reduceAfresh(call, output, inForce, plan);
  return { output, plan, family: plan.family, ...(read ?? { pieces: untouched(output, call.continues?.firstLine) }) };
}

/** Whether a file that was read has a carriage return that ends no line. */
function mayHoldProgress({ sealed, parts }: Plan, output: Buffer): boolean {
  const at = !sealed && parts.some(mayReadProgress) ? output.indexOf('\r') : -1;
  return at >= 0 && output[at + 1] !== 0x0a;
}
