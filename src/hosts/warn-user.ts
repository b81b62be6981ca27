import { loadSettings } from '../settings/load.js';
import { dueWarning } from '../settings/warning.js';
import type { Adapter } from './adapter.js';
import { isInBackground } from './turns.js';

/**
 * For a host that shows a hook's `systemMessage` to the user, and not to the model. While the settings cannot be read a
 * hook changes nothing, so there is no other reply to keep.
 */
export function warningUser<Payload extends { cwd?: string }>(answer: Adapter<Payload>): Adapter<Payload> {
  return (payload, call) => {
    const reply = answer(payload, call);
    const systemMessage =
      reply || isInBackground(call.env) ? undefined : dueWarning(call.env, loadSettings(call.env, payload.cwd));
    return systemMessage ? { systemMessage } : reply;
  };
}
