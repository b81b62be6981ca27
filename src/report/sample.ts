import { Copies } from '../hosts/transcripts/copies.js';
import { findTranscripts, findUnreadable } from '../hosts/transcripts/find.js';
import { type FileOutcome, readTranscripts } from '../hosts/transcripts/read.js';
import type { Transcript } from '../hosts/transcripts/transcript.js';
import { visible } from './document/document.js';
import { startProgress } from './progress.js';

export interface Sample {
  files: number;
  conversations: number;
  damagedLines: number;
  /** Results that a fork copied from another conversation. They count only there. */
  copiedResults: number;
  /** Files that were not read, or not to their end. */
  unread: { path: string; problem: string }[];
}

const MAX_NAMED_FILES = 10;

/** The first `copiedSteps` have been counted in another conversation, and are only this one's context. */
type Take = (transcript: Transcript, copiedSteps: number) => void;

/** Hands over one conversation at a time, so that only one is in memory. It throws if there is none. */
export async function readSample(paths: readonly string[], take: Take): Promise<Sample> {
  const files = findTranscripts(paths, process.env);
  const unread = paths.length > 0 ? [] : findUnreadable(process.env);
  const sample: Sample = { files: files.length, conversations: 0, damagedLines: 0, copiedResults: 0, unread };
  const copies = new Copies();
  const progress = startProgress(files.reduce((total, { bytes }) => total + bytes, 0));
  try {
    for (const { path } of files) {
      const outcome: FileOutcome = { damagedLines: 0 };
      for await (const transcript of readTranscripts(path, outcome, progress.advance)) {
        sample.conversations++;
        const copiedSteps = copies.leadingSteps(transcript.steps);
        sample.copiedResults += transcript.steps.slice(0, copiedSteps).filter(({ type }) => type === 'result').length;
        take(transcript, copiedSteps);
      }
      sample.damagedLines += outcome.damagedLines;
      if (outcome.problem) sample.unread.push({ path, problem: outcome.problem });
    }
  } finally {
    progress.clear();
  }
  if (sample.conversations > 0) return sample;
  const where = paths.length > 0 ? `in ${paths.join(', ')}` : "in the hosts' usual folders; name a file or folder";
  throw new Error(visible([`found no conversation ${where}`, ...describeUnread(sample)].join('\n  ')));
}

export function describeUnread({ unread }: Pick<Sample, 'unread'>): string[] {
  const named = unread.slice(0, MAX_NAMED_FILES).map(({ path, problem }) => `${path}: ${problem}`);
  return unread.length > MAX_NAMED_FILES ? [...named, `and ${unread.length - MAX_NAMED_FILES} more files`] : named;
}
