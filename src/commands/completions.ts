import { print } from '../capture/outlet.js';
import type { Invocation } from '../model/command-line.js';
import { completionScript } from '../shells/completions.js';
import { shellNamed } from '../shells/shell.js';
import { COMMANDS } from './table/index.js';

export async function main({ operands }: Invocation): Promise<number> {
  await print(completionScript(shellNamed(operands[0]), COMMANDS));
  return 0;
}
