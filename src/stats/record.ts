// These functions sit on the `run` and hook paths: each makes one small append, and none throws.

import type { Call } from '../model/call.js';
import { estimateTokens } from '../model/estimate-tokens.js';
import { quickHash } from '../model/hash.js';
import type { Mechanism, Mode } from '../model/mechanisms.js';
import { HostView } from './host-view.js';
import { append, type CallEntry } from './journal.js';

export interface CallRecord {
  env: NodeJS.ProcessEnv;
  call: Call;
  delivery: { output: Buffer; shown: Buffer; family: string; changed?: boolean; id?: string };
  /** Shares the call's saving among the mechanisms that made it. */
  shareOut: (saved: number) => [Mechanism, number][];
  mode: Mode;
  session?: string;
  /** Any object that is the same for each stream and portion of one command, so that they count as one call. */
  run?: object;
}

export interface TakeBack {
  env: NodeJS.ProcessEnv;
  shown: Buffer;
  id?: string;
  command?: string;
}

/** The bypass before a line, with or without `true`, or in a comment after it. */
const BYPASS = /^\s*(?:true\s+)?RCLM_MODE=off;?\s+|\s# *RCLM_MODE=off\s*$/;
/** A recall does not know which host reads it, and none shows more characters than this. */
const LARGEST_CAP = 50_000;

/** What has been counted of one command, whose two streams and whose portions share the host's cap. */
interface RunCount {
  raw: HostView;
  shown: HostView;
  isShaped: boolean;
}
const runCounts = new WeakMap<object, RunCount>();

/** Counts one call, changed or not. */
export function recordCall({ env, call, delivery, shareOut, mode, session, run = {} }: CallRecord): void {
  try {
    const { command = '', alreadyReduced } = call;
    const { output, shown, changed, id, family } = delivery;
    if (BYPASS.test(command) && !alreadyReduced) recordTakeBack({ env, shown, command });
    if (mode === 'off') return;

    // `rclm run` has counted this call before, unless it was a read, which it does not capture.
    const wasCounted = alreadyReduced && family !== 'read';
    const earlier = runCounts.get(run);
    const count = earlier ?? { raw: new HostView(), shown: new HostView(), isShaped: false };
    runCounts.set(run, count);
    const rawTokens = estimateTokens(output);
    const baseline = count.raw.add(output, rawTokens, call);
    const saved = baseline - count.shown.add(shown, changed ? estimateTokens(shown) : rawTokens, call);
    const entry: CallEntry = {
      type: 'call',
      time: now(),
      host: call.host?.name ?? 'unknown',
      family,
      observed: mode === 'observe' || undefined,
      part: Boolean(earlier || wasCounted) || undefined,
      baseline: wasCounted ? 0 : baseline,
      conversation: session && !earlier ? quickHash(session) : undefined,
    };
    if (changed) {
      entry.shaped = !count.isShaped || undefined;
      entry.saved = Object.fromEntries(shareOut(saved));
      entry.id = id;
      entry.line = lineKey(command);
      count.isShaped = true;
    } else if (saved !== 0) {
      // This portion shows only because an earlier one left room under the cap.
      entry.saved = { 'host-cap': saved };
    }
    append(env, entry);
  } catch {}
}

/** Counts what an agent paid to get output back: a recall of `id`, or a rerun of `command` with the bypass. */
export function recordTakeBack({ env, shown, id, command = '' }: TakeBack): void {
  try {
    const tokens = estimateTokens(shown.subarray(0, LARGEST_CAP));
    append(env, { type: 'take-back', time: now(), id, line: lineKey(command), tokens });
  } catch {}
}

/** Notes that `id` is one of `compact`'s, whose savings and recalls both stay out of the figures. */
export function recordCompacted(env: NodeJS.ProcessEnv, id: string): void {
  try {
    append(env, { type: 'compacted', time: now(), id });
  } catch {}
}

const now = (): number => Math.floor(Date.now() / 1000);

/** Enough to tell the last half hour's lines apart, and too little to learn a line from. */
const lineKey = (command: string): number | undefined =>
  command === '' ? undefined : quickHash(command.replace(BYPASS, '').trim()) >>> 16;
