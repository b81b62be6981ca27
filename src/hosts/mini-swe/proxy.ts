import { join } from 'node:path';
import { split } from '../frames.js';
import type { HostProxy } from '../proxy/host-proxy.js';
import { launchByVariables } from '../proxy/variables.js';
import { miniSwe } from './host.js';

const OPENING = /^<returncode>(-?\d+)<\/returncode>\n(?:<output>\n)?/;
const JSON_OPENING = /^\{\s*"returncode": -?\d+,\s*"output(?:_head)?": /;

export const proxy: HostProxy = {
  frame(text) {
    // Of a long output it keeps only the two ends.
    if (JSON_OPENING.test(text))
      return { head: '', body: text, tail: '', fields: ['output', 'output_head', 'output_tail'] };
    const frame = split(text, OPENING, /(?:<\/output>\s*)?$/);
    return frame && { ...frame, exit: Number(OPENING.exec(frame.head)?.[1]) };
  },
  launch: (start) => launchByVariables(start, { ownFiles: [join(miniSwe.folder(start.env), '.env')], otherFiles: [] }),
};
