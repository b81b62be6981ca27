// All that follows the reducers: what a host's own wording allows, then what the conversation allows.

import { WHOLE_JSON_SIZE } from '../model/call.js';
import type { Plan } from '../model/plan.js';
import type { Seen } from '../reduce/reduce.js';
import { isEnabled } from '../settings/settings.js';
import { withoutBoilerplate } from './host-text/boilerplate.js';
import { withReceipts } from './host-text/receipts.js';
import { thinNumbers } from './numbers/thin.js';

export function laterStages(conversation?: Seen): Seen {
  return {
    referBack(call, fresh, settings, plan) {
      if (plan && mustStayWhole(plan, fresh.output)) return fresh.pieces;
      let { pieces } = fresh;
      if (call.kind === 'edit' && isEnabled(settings, 'receipts')) pieces = withReceipts(call, fresh);
      if (isEnabled(settings, 'boilerplate')) pieces = withoutBoilerplate(call, { ...fresh, pieces }, settings);
      pieces = conversation?.referBack(call, { ...fresh, pieces }, settings, plan) ?? pieces;
      return isEnabled(settings, 'line-numbers') ? thinNumbers(call, { ...fresh, pieces }) : pieces;
    },
  };
}

function mustStayWhole({ sealed, mode = 'on', parts }: Plan, output: Buffer): boolean {
  if (sealed || mode !== 'on' || parts.some((part) => part.output === 'machine')) return true;
  if (output.length > WHOLE_JSON_SIZE || parts.some((part) => part.output === 'read')) return false;
  const text = output.toString('latin1').trim();
  return /^[[{]\s*["[{\d]/.test(text) && /[\]}]/.test(text.slice(-1));
}
