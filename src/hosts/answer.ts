import type { Hook } from './adapter.js';
import { noteCall } from './last-call.js';
import { inTurn } from './turns.js';

/** What the hook prints for a payload. It never rejects. */
export async function answerHook(readPayload: () => unknown, call: Hook): Promise<string> {
  const { host, env } = call;
  try {
    const payload = readPayload();
    noteCall(env, host.name);
    const part = await host.hook?.();
    const reply = inTurn(env, () => part?.hook(payload as never, call));
    if (reply) return JSON.stringify(reply);
  } catch {
    // Some hosts give the model a hook's error in place of the result.
  }
  return host.unchanged ?? '';
}
