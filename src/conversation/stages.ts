// All that follows the selector: what a host's own wording allows, what the conversation allows, and line numbers.
import { WHOLE_JSON_SIZE } from '../model/call.js';
import type { Piece, Reduction } from '../model/pieces.js';
import type { Plan } from '../model/plan.js';
import { isEnabled, type Settings } from '../settings/settings.js';
import type { AgentCall, Conversation } from './conversation.js';
import { withoutBoilerplate } from './host-text/boilerplate.js';
import { withReceipts } from './host-text/receipts.js';
import { thinNumbers } from './numbers/thin.js';

interface Circumstances {
  settings: Settings;
  plan: Plan;
  conversation?: Conversation;
}

export function afterSelect(
  call: AgentCall,
  fresh: Reduction,
  { settings, plan, conversation }: Circumstances,
): Piece[] {
  const linePlan = call.kind === 'shell' ? plan : undefined;
  if (linePlan && mustStayWhole(linePlan, fresh.output)) return fresh.pieces;
  let { pieces } = fresh;
  if (call.kind === 'edit' && isEnabled(settings, 'receipts')) pieces = withReceipts(call, fresh);
  if (isEnabled(settings, 'boilerplate')) pieces = withoutBoilerplate(call, { ...fresh, pieces });
  if (conversation) pieces = conversation.referBack(call, { ...fresh, pieces }, settings, linePlan);
  return isEnabled(settings, 'line-numbers') ? thinNumbers(call, { ...fresh, pieces }) : pieces;
}

/** Small JSON stays valid, so no mark may stand in it. */
function mustStayWhole({ sealed, mode = 'on', parts }: Plan, output: Buffer): boolean {
  if (sealed || mode !== 'on' || parts.some((part) => part.output === 'machine')) return true;
  if (output.length > WHOLE_JSON_SIZE || parts.some((part) => part.output === 'read')) return false;
  const text = output.toString('latin1').trim();
  return /^[[{]\s*["[{\d]/.test(text) && /[\]}]/.test(text.slice(-1));
}
