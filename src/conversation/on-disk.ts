// A conversation that outlives the process, since each hook is a process of its own.
import { existsSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { readPrivateFile, temporaryPath, writePrivateFile } from '../archive/private-files.js';
import { attempt } from '../attempt.js';
import { planLine } from '../plan/plan.js';
import type { Settings } from '../settings/settings.js';
import {
  type AgentCall,
  type Conversation,
  conversationIn,
  type Memory,
  refersBack,
  sightingOfSent,
} from './conversation.js';
import { type Home, keyOf, type Proof, possibleFolders, type Turn } from './folders.js';
import { append, type Journal, readBack } from './journal.js';
import { keyedPrinter, type Printer } from './prints.js';
import { blankSighting, isSighting, sightingOf } from './sighting.js';

export const SHOWN = 'shown';
/** What observe mode would have shown. It never counts as shown. */
export const PROJECTED = 'projected';
export const TURN = 'turn';
const BOOKMARK = 'bookmark';
/** After a longer pause a host may have cleared old results, or rclm may have been off and missed a compaction. */
const MAX_PAUSE = 3_600_000;

/** Together the files hold more than the furthest horizon. */
export const journalIn = (folder: string, name: string): Journal => ({
  folder: join(folder, name),
  fileBytes: 64 * 1024,
  files: 12,
});

/** `openFolder` gives the conversation's folder, or undefined when no state can be written. */
export function diskConversation(home: Home, openFolder: () => string | undefined): Conversation {
  const { settings, turn, proof } = home;
  const [used, unused] = settings.mode === 'observe' ? [PROJECTED, SHOWN] : [SHOWN, PROJECTED];
  let opened: { folder: string; print: Printer } | undefined;
  const open = (): typeof opened => {
    const folder = opened ? undefined : openFolder();
    if (folder && turn) enterTurn(folder, turn);
    if (folder) opened = { folder, print: keyedPrinter(keyOf(folder)) };
    return opened;
  };
  const store = (folder: string, records: readonly object[]): void => {
    // Calls in one mode do not count towards the other's distance.
    discard(folder, unused);
    try {
      append(journalIn(folder, used), records);
    } catch (error) {
      discard(folder, used);
      throw error;
    }
  };

  let isProven: boolean | undefined;
  const catchUp = (folder: string, print: Printer, given: Proof): true => {
    const { bookmark, restarts, results } = given(attempt(() => readPrivateFile(join(folder, BOOKMARK)).toString()));
    if (restarts) forget(folder);
    const records = results.map((sent) => {
      const blank = isLeftAlone(sent.call, settings) && blankSighting(sent.call, sent.text.length);
      return { ...(blank || sightingOfSent(sent, print)), time: sent.time ?? Date.now() };
    });
    if (records.length > 0) store(folder, records);
    writePrivateFile(join(folder, BOOKMARK), bookmark);
    return true;
  };

  /** Undefined when no state can be written, or the host's record cannot be read. */
  const current = (): typeof opened => {
    const state = attempt(open);
    if (state && proof) isProven ??= attempt(() => catchUp(state.folder, state.print, proof)) ?? false;
    return isProven === false ? undefined : state;
  };

  const memory: Memory = {
    // With no state, nothing is held, and any print will do.
    print: (text) => opened?.print(text) ?? text,
    read() {
      const state = current();
      return state ? sinceLastBreak(readBack(journalIn(state.folder, used)), isSighting) : [];
    },
    add(call, delivery) {
      // Prints are kept only while they can be used, and what goes uncounted meanwhile may push them out.
      if (!refersBack(settings)) return memory.clear();
      const state = current();
      if (!state || proof) return;
      const blank = isLeftAlone(call, settings) && blankSighting(call, delivery.shown.length);
      store(state.folder, [{ ...(blank || sightingOf(call, delivery, state.print)), time: Date.now() }]);
    },
    clear() {
      for (const folder of possibleFolders(home)) forget(folder);
    },
  };
  return conversationIn(memory);
}

export function isLeftAlone({ kind, command = '', plan }: AgentCall, settings: Settings): boolean {
  return kind === 'shell' && settings.leaveAlone.length > 0 && (plan ?? planLine(command, settings)).leftAlone === true;
}

/** Forgets what was shown in turns that may have been taken back. A parallel call sees the new turn only after that. */
function enterTurn(folder: string, turn: Turn): void {
  const earlier = attempt(() => readPrivateFile(join(folder, TURN)).toString());
  if (earlier === turn.id) return;
  if (!earlier || !attempt(() => turn.follows(earlier))) forget(folder);
  writePrivateFile(join(folder, TURN), turn.id);
}

/** Nothing before a damaged record or a long pause can be trusted. */
export function* sinceLastBreak<T>(
  records: Iterable<unknown>,
  isSound: (record: unknown) => record is T,
): Generator<T> {
  let later = Date.now();
  for (const record of records) {
    const { time } = Object(record);
    if (!isSound(record) || !(later - time <= MAX_PAUSE)) return;
    later = time;
    yield record;
  }
}

function forget(folder: string): void {
  for (const name of [SHOWN, PROJECTED]) discard(folder, name);
}

/** The rename takes all of it out of use at once, even if the removal is cut short. */
function discard(folder: string, name: string): void {
  const path = join(folder, name);
  const doomed = temporaryPath(folder);
  try {
    if (existsSync(path)) renameSync(path, doomed);
    else return;
  } catch (error) {
    // A parallel call may have been first.
    if (existsSync(path)) throw error;
  }
  rmSync(doomed, { recursive: true, force: true });
}
