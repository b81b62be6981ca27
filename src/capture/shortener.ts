// Decides when a captured stream is shown: at its end, or in portions while the command runs.
import { type ArchiveOptions, largestOutput } from '../archive/archive.js';
import type { Call } from '../model/call.js';
import type { Cap } from '../model/host.js';
import type { Surroundings } from '../shorten.js';
import type { Consumer } from './consumer.js';
import { HeldBytes } from './held-bytes.js';
import { stillRunningNote } from './notes.js';
import type { Outlet } from './outlet.js';
import { Portions } from './portions.js';

const PAUSE_MS = 2000;
const LONGEST_WAIT_MS = 15_000;
const NOTE_AFTER_MS = 20_000;
const LIVE_UPDATE_MS = 1000;
/** Time for a signalled command to end, so that its output is still reduced as a whole. */
const HURRY_MS = 100;
/** Time to reduce and write what has arrived, before the host stops waiting. */
const SHOW_MS = 250;

const PROMPT = /(?:[?:>](?: [[(][^\n]{0,60}[\])])?[ \t]*|(?:\?|[[(]y(?:es)?\/no?[\])]:?|\(Pdb\))\s*)$/i;
const INSTRUCTION = /(?:^|\n)\W*(?:Please|Press|Hit|Enter|Type|Choose|Select) .*\s*$/;
const PROMPT_BYTES = 200;

export interface Shortening {
  call: Call & { command: string };
  cap?: Cap;
  /** When the host stops waiting and takes what there is. */
  showBy?: number;
  surroundings: Surroundings;
  archive: ArchiveOptions;
  /** `live`: at each pause. `held`: at the end, unless it prompts. `at-end`: nobody watches before then. */
  pace: 'live' | 'held' | 'at-end';
  note(text: string): void;
}

export function shortener(outlet: Outlet, shortening: Shortening): Consumer {
  const { call, cap, showBy, surroundings, archive, pace, note } = shortening;
  const held = new HeldBytes(largestOutput(archive.bounds));
  const portions = new Portions(held, outlet, surroundings, archive, call.command);
  const runningCall = { ...call, exit: null, cap: cap?.failure };
  const timers: Partial<Record<'pause' | 'wait' | 'note' | 'update' | 'deadline', NodeJS.Timeout>> = {};
  let isLive = pace === 'live';
  let hasOverflowed = false;

  function once(name: keyof typeof timers, delay: number, act: () => void): void {
    timers[name] ??= setTimeout(() => {
      timers[name] = undefined;
      act();
    }, delay);
  }

  function cancel(...names: (keyof typeof timers)[]): void {
    for (const name of names) {
      clearTimeout(timers[name]);
      timers[name] = undefined;
    }
  }

  function showAll(): void {
    cancel('wait');
    portions.showLines(runningCall);
    portions.showRaw();
  }

  function onPause(): void {
    const end = portions.waiting.subarray(-PROMPT_BYTES).toString('latin1');
    const tail = end.replace(/\x1b\[[\d;?]*[a-z]/gi, '');
    if (isLive || PROMPT.test(tail) || INSTRUCTION.test(tail)) showAll();
  }

  function onLongWait(): void {
    if (!portions.showLines(runningCall)) portions.showRaw();
  }

  function sayWhereHeld(): void {
    const id = portions.live.update(held.bytes);
    if (id) note(stillRunningNote(`${surroundings.store.recallCommand} ${id}`));
    else goLive();
  }

  function goLive(): void {
    isLive = true;
    cancel('note');
    showAll();
  }

  function overflow(): void {
    hasOverflowed = true;
    cancel('pause', 'wait', 'note', 'update', 'deadline');
    portions.showRaw();
    portions.live.finish(held.bytes);
  }

  const startedAt = Date.now();
  return {
    push(chunk) {
      const isFirst = held.length === 0;
      if (!hasOverflowed && !held.add(chunk)) overflow();
      if (hasOverflowed) return outlet.write(chunk);
      if (pace === 'at-end') return;
      if (showBy && (isFirst || Date.now() < showBy))
        once('deadline', Math.max(HURRY_MS, showBy - SHOW_MS - Date.now()), goLive);
      if (!timers.pause?.refresh()) once('pause', PAUSE_MS, onPause);
      if (isLive) once('wait', LONGEST_WAIT_MS, onLongWait);
      // Output that starts late is often the last thing that the command does.
      else if (isFirst) once('note', Math.max(PAUSE_MS, startedAt + NOTE_AFTER_MS - Date.now()), sayWhereHeld);
      if (portions.live.hasStarted) once('update', LIVE_UPDATE_MS, () => portions.live.update(held.bytes));
    },
    waiting: () => portions.waiting.length,
    hurry() {
      cancel('wait');
      if (!hasOverflowed) once('wait', HURRY_MS, goLive);
    },
    end({ status }, otherBytes) {
      cancel('pause', 'wait', 'note', 'update', 'deadline');
      if (hasOverflowed || held.length === 0) return undefined;
      const limit = status === 0 ? cap?.success : cap?.failure;
      // A host counts both streams against its cap.
      return portions.showLast({ ...call, exit: status, cap: limit && limit - Math.min(otherBytes, limit >> 1) });
    },
  };
}
