import { statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { isTranscriptName } from '../hosts/transcripts/find.js';
import { UsageError } from '../usage-error.js';
import type { Section } from './document/document.js';
import { renderHtml } from './document/html.js';

/** Run before the replay, so that a slip costs neither the wait nor a transcript. */
export function checkPagePath(path: string): void {
  const isFolder = (at: string): boolean => statSync(at, { throwIfNoEntry: false })?.isDirectory() ?? false;
  if (path === '' || isFolder(path) || isTranscriptName(path))
    throw new UsageError(`--html takes the page to write, such as report.html, got "${path}"`);
  if (!isFolder(dirname(path))) throw new UsageError(`--html: there is no folder ${dirname(path)}`);
}

/** Owner-only, since it holds recorded output. */
export function writePage(path: string, sections: readonly Section[], details: readonly Section[]): void {
  writeFileSync(path, renderHtml(sections, details), { mode: 0o600 });
}
