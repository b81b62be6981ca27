// Node replaces bytes that are not UTF-8 in its arguments and environment. Where /proc still has them, they are restored.

import { isUtf8 } from 'node:buffer';
import { readProc } from '../processes.js';
import { quoteFor } from '../quote.js';
import type { Launch } from './launch.js';

const REPLACEMENT = '\ufffd';

/** A launch with the original bytes, which printf rebuilds from escapes in a shell that then becomes the command. */
export function withOriginalBytes(launch: Launch): Launch {
  const isDamaged = (text: string): boolean => text.includes(REPLACEMENT);
  const variables = Object.entries(launch.env).map(([name, value]) => `${name}=${value}`);
  if (!launch.argv.some(isDamaged) && !variables.some(isDamaged)) return launch;

  const originals = `${readProc('self', 'cmdline')}${readProc('self', 'environ')}`
    .split('\0')
    .map((word) => Buffer.from(word, 'latin1'))
    .filter((bytes) => !isUtf8(bytes));
  if (originals.length === 0) return launch;
  const restored = (word: string): string => {
    // Two words can decode alike, so each original is used once, in order.
    const at = originals.findIndex((bytes) => bytes.toString() === word);
    const [bytes = Buffer.from(word)] = at < 0 ? [] : originals.splice(at, 1);
    return quoteFor('bash', bytes.toString('latin1'));
  };
  const words = launch.argv.map(restored);
  const script = ['exec /usr/bin/env', ...variables.filter(isDamaged).map(restored), ...words].join(' ');
  const escaped = script.replace(/[\\%\x80-\xff]/g, (byte) => `\\${byte.charCodeAt(0).toString(8).padStart(3, '0')}`);
  return { ...launch, argv: ['/bin/sh', '-c', 'eval "$(printf "$0")"', escaped] };
}
