import type { Adapter, Hook } from './adapter.js';
import { antigravity } from './antigravity/hook.js';
import { claude } from './claude/hook.js';
import { codex } from './codex/hook.js';
import { copilot } from './copilot/hook.js';
import { cursor } from './cursor/hook.js';
import type { HostName } from './facts.js';
import { gemini } from './gemini/hook.js';
import { noteCall } from './last-call.js';
import { opencode } from './opencode/hook.js';
import { pi } from './pi/hook.js';
import { UNCHANGED } from './unchanged.js';

const ADAPTERS: Record<HostName, Adapter> = { claude, codex, gemini, pi, opencode, copilot, cursor, antigravity };

/** What the hook prints for a payload. It never throws. */
export function answerHook(readPayload: () => string, hook: Hook): string {
  try {
    // `trim` also drops a byte-order mark.
    const payload = JSON.parse(readPayload().trim());
    noteCall(hook.env, hook.host);
    const reply = ADAPTERS[hook.host](payload as never, hook);
    if (reply) return JSON.stringify(reply);
  } catch {
    // Some hosts give the model a hook's error in place of the result.
  }
  return UNCHANGED[hook.host] ?? '';
}
