import { realpathSync } from 'node:fs';
import { print } from '../capture/outlet.js';
import type { Invocation } from '../model/command-line.js';
import { loadSettings } from '../settings/load.js';
import { aliasScript } from '../shells/aliases.js';
import { shellNamed } from '../shells/shell.js';

export async function main({ operands, flags }: Invocation): Promise<number> {
  const rclm: [string, string] = [process.execPath, realpathSync(process.argv[1] ?? '')];
  await print(aliasScript(shellNamed(operands[0]), loadSettings().rules, rclm, flags.human === true));
  return 0;
}
