import { render } from '../../src/deliver/render.js';
import { reduce } from '../../src/reduce/reduce.js';
import { DEFAULT_SETTINGS } from '../../src/settings/settings.js';

export const LOSSLESS = { ...DEFAULT_SETTINGS, mode: 'lossless' };

export const lines = (count, make) => Array.from({ length: count }, (_, at) => `${make(at)}\n`).join('');

/** A distinct word without digits for each number, so that no two lines share a template. */
export const word = (number) => `${number + 1000}`.replace(/\d/g, (digit) => 'bcdfghjklm'[digit]);

export function shown(command, text, call = {}, settings = DEFAULT_SETTINGS) {
  const output = Buffer.from(text);
  return render(output, reduce({ kind: 'shell', command, exit: 0, ...call }, output, settings).pieces).toString();
}

/** The lines that the gap marks declare. */
export const declared = (text) =>
  [...text.matchAll(/^\[(\d+) (?:similar )?lines? omitted: /gm)].reduce((sum, [, count]) => sum + Number(count), 0);
