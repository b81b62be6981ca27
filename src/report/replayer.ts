import type { AgentCall } from '../conversation/conversation.js';
import { memoryConversation } from '../conversation/in-memory.js';
import { dryStore } from '../conversation/observe.js';
import type { Delivery } from '../deliver/deliver.js';
import type { Result } from '../hosts/transcripts/transcript.js';
import { loadSettings } from '../settings/load.js';
import type { Settings } from '../settings/settings.js';
import { shorten } from '../shorten.js';

/** The production pipeline for one recorded conversation, with its state in memory. */
export interface Replayer {
  deliver(result: Result): Delivery;
  /** What a host that cannot identify the agent would deliver. */
  deliverWithoutState(result: Result): Delivery;
  /** What would be delivered now. It is not remembered. */
  preview(result: { call: AgentCall; output: string }): Delivery;
  reset(): void;
}

export function startReplayer(settings: Settings): Replayer {
  const conversation = memoryConversation();
  const stateless = { settings, store: dryStore({ save: () => undefined }, settings) };
  return {
    deliver: ({ call, output }) => shorten(call, Buffer.from(output), { ...stateless, conversation }),
    deliverWithoutState: ({ call, output }) => shorten(call, Buffer.from(output), stateless),
    preview: ({ call, output }) =>
      shorten(call, Buffer.from(output), { ...stateless, conversation: { ...conversation, remember() {} } }),
    reset: () => conversation.reset(),
  };
}

/** The user's settings. A replay asks what rclm would do, so `off` and `observe` count as `on`. */
export function replaySettings(): Settings {
  const settings = loadSettings();
  if (settings.problem) throw new Error(`the settings or rules cannot be read: ${settings.problem}`);
  return settings.mode === 'lossless' ? settings : { ...settings, mode: 'on' };
}
