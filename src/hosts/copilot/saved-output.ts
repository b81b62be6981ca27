import { realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname } from 'node:path';
import { readSavedOutput } from '../saved-output.js';

export const COPILOT_NOTICE = /^Output too large to read at once \(([\d.]+) ([KM])B\)\. Saved to: (.+)\n/;

/** Copilot names its file only in the text, which any output could imitate, so every stated fact has to hold. */
export function readCopilotOutput(text: string): Buffer | undefined {
  const [, size, unit, path] = COPILOT_NOTICE.exec(text) ?? [];
  if (!path || !/^\d+-copilot-tool-output-[\w-]+\.txt$/.test(basename(path))) return undefined;
  if (realpathSync.native(dirname(path)) !== realpathSync.native(tmpdir())) return undefined;
  const output = readSavedOutput(path);
  return output && (output.length / 1024 ** (unit === 'K' ? 1 : 2)).toFixed(1) === size ? output : undefined;
}
