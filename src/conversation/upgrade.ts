// Format 1 held each result's text. Every conversation is converted at once, so that none of it waits to be opened.
import { existsSync, mkdirSync, readdirSync, renameSync, rmdirSync, rmSync, utimesSync } from 'node:fs';
import { dirname, join } from 'node:path';
import {
  changeTimeOf,
  makePrivateFolder,
  readPrivateFile,
  temporaryPath,
  writePrivateFile,
} from '../archive/private-files.js';
import { attempt } from '../attempt.js';
import { ABOUT, CONVERSATIONS, keyOf } from './folders.js';
import { append, readBack } from './journal.js';
import { journalIn, PROJECTED, SHOWN, sinceLastBreak, TURN } from './on-disk.js';
import { keyedPrinter, type Printer } from './prints.js';
import { usuallyHoldsSecrets } from './secret-files.js';
import type { Passage, Sighting } from './sighting.js';

export const CONVERSATIONS_V1 = 'conversations-v1';

interface BlockV1 extends Pick<Passage, 'number' | 'numbered' | 'line'> {
  text: string;
}

interface SightingV1 extends Pick<Sighting, 'size' | 'files' | 'file' | 'onlyReads' | 'changesFiles' | 'complete'> {
  target: number;
  blocks: BlockV1[];
  withheld: number[];
  time: number;
}

/** Converts what else a conversation's folder holds. */
type Upgrade = (from: string, to: string) => void;

/** `oldRoot` is a folder of format 1. It goes only once all that is in it has been converted. */
export function upgradeRoot(oldRoot: string, upgradeRest: Upgrade): void {
  const newRoot = join(dirname(oldRoot), CONVERSATIONS);
  if (!makePrivateFolder(newRoot)) return;
  for (const name of readdirSync(oldRoot)) {
    const [from, to] = [join(oldRoot, name), join(newRoot, name)];
    // One that cannot be converted now, on a full disk say, must not hold up the others.
    attempt(() => {
      if (existsSync(join(from, ABOUT)) && !existsSync(to)) upgradeFolder(from, to, upgradeRest);
      rmSync(from, { recursive: true, force: true });
    });
  }
  rmdirSync(oldRoot);
}

/** The new folder appears whole or not at all, so a call that is killed leaves the work for the next. */
function upgradeFolder(from: string, to: string, upgradeRest: Upgrade): void {
  const draft = temporaryPath(dirname(to));
  const lastCall = new Date(changeTimeOf(from));
  try {
    mkdirSync(draft, { mode: 0o700 });
    for (const name of [ABOUT, TURN]) {
      const content = attempt(() => readPrivateFile(join(from, name)));
      if (content) writeAsOf(join(draft, name), content, lastCall);
    }
    for (const name of [SHOWN, PROJECTED]) {
      // What came before a long pause had stopped counting in format 1 too.
      const records = [...sinceLastBreak(readBack(journalIn(from, name)), isSightingV1)].reverse();
      if (records.length === 0) continue;
      const print = keyedPrinter(keyOf(draft));
      for (const record of records) append(journalIn(draft, name), [upgraded(record, print)]);
    }
    upgradeRest(from, draft);
    utimesSync(draft, lastCall, lastCall);
    renameSync(draft, to);
  } catch (error) {
    rmSync(draft, { recursive: true, force: true });
    // A parallel call may have been first.
    if (!existsSync(to)) throw error;
  }
}

/** A converted file expires when the old one would have. */
export function writeAsOf(path: string, content: string | Buffer, time: Date): void {
  writePrivateFile(path, content);
  utimesSync(path, time, time);
}

function isSightingV1(record: unknown): record is SightingV1 {
  const { size, files, withheld, blocks } = Object(record);
  const isBlock = (block: unknown): boolean => typeof Object(block).text === 'string';
  return (
    size >= 0 &&
    [files, withheld, blocks].every(Array.isArray) &&
    blocks.every(isBlock) &&
    files.every((file: unknown) => typeof file === 'string')
  );
}

function upgraded(record: SightingV1, print: Printer): Sighting & { time: number } {
  const { target, blocks, withheld, size, time, files, file, onlyReads, changesFiles, complete } = record;
  if (files.some(usuallyHoldsSecrets)) return { size, time, files: [], passages: [] };
  const passages = blocks.map(({ text, number, numbered, line }) => ({
    prints: text.split('\n').map(print),
    number,
    numbered,
    line,
  }));
  const request = print(String(target));
  return {
    size,
    time,
    request,
    files,
    file,
    onlyReads,
    changesFiles,
    complete,
    passages,
    pointsBack: withheld.length > 0,
  };
}
