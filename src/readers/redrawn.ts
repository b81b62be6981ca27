// A progress bar that a job left in a file is a log, whatever the file is called. The file's other lines stay exact.
import type { Line } from '../model/line.js';
import { runsOf } from '../runs-of.js';
import { plainBlock } from './blocks.js';
import type { Finder, Reader } from './reader.js';

/** Fewer carriage returns in one line may be those of a file that mixes its line ends. */
const MIN_REDRAWS = 5;
const PROGRESS = /\d ?%|\d\/s\b|it\/s|\bETA\b|\b\d+\/\d+\b/;

const redrawnReader: Reader = {
  type: 'progress',
  wrapping: 'terminal',
  read: (lines) => ({ blocks: [plainBlock('progress bar', lines, 'must', 'its last state stays')], budget: 'log' }),
};

function isRedrawn({ text }: Line): boolean {
  const states = text.split('\r', MIN_REDRAWS + 2).slice(1, -1);
  return states.length === MIN_REDRAWS && states.every((state) => PROGRESS.test(state));
}

export const redrawnFinder: Finder = { reader: redrawnReader, find: (lines) => runsOf(lines, isRedrawn) };
