import { readFileSync, statSync } from 'node:fs';
import { print } from '../capture/outlet.js';
import type { Invocation } from '../model/command-line.js';
import { outline } from '../outline/outline.js';
import { UsageError } from '../usage-error.js';

const MAX_MIB = 64;
/** A syntax tree takes about 30 times the memory of its text. */
const MAX_OUTLINED_MIB = 16;

export async function main({ operands: [file = ''], flags }: Invocation): Promise<number> {
  const status = statSync(file, { throwIfNoEntry: false });
  if (!status) throw new Error(`${file}: no such file`);
  if (!status.isFile()) throw new UsageError(`${file} is ${status.isDirectory() ? 'a folder' : 'not a regular file'}`);
  const limit = flags.outline ? MAX_OUTLINED_MIB : MAX_MIB;
  if (status.size > limit * 1024 * 1024) throw new UsageError(`${file} is larger than ${limit} MiB`);
  const bytes = readFileSync(file);
  await print(flags.outline ? await outline(file, bytes.toString()) : bytes);
  return 0;
}
