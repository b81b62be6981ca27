import { overview } from './commands/table/help.js';
import { COMMANDS } from './commands/table/index.js';
import { readInvocation } from './commands/table/invocation.js';
import { loadBundle } from './load-bundle.js';
import type { CommandMain } from './model/command-line.js';
import { UsageError } from './usage-error.js';

declare const RCLM_VERSION: string;

async function main(words: string[]): Promise<number> {
  const spec = COMMANDS.find(({ name }) => name === words[0]);
  if (!spec) {
    console.log(answerWithoutCommand(words));
    return 0;
  }
  const invocation = readInvocation(spec, words, RCLM_VERSION);
  return invocation ? loadBundle<{ main: CommandMain }>(`${__dirname}/commands/${spec.name}.js`).main(invocation) : 0;
}

function answerWithoutCommand([word = '--help']: readonly string[]): string {
  if (['--help', '-h', 'help'].includes(word)) return overview(RCLM_VERSION);
  if (['--version', '-v'].includes(word))
    return `rclm/${RCLM_VERSION} ${process.platform}-${process.arch} node-${process.version}`;
  throw new UsageError(`unknown command "${word}"; see rclm --help`);
}

function fail(error: NodeJS.ErrnoException): void {
  // A reader that has left, as `head` does, is no failure.
  if (error.code === 'EPIPE') return;
  process.stderr.write(`rclm: ${error.message}\n`);
  process.exitCode = error.name === 'UsageError' ? 2 : 1;
}

process.on('uncaughtException', (error) => {
  fail(error);
  process.exit();
});
main(process.argv.slice(2)).then((status) => {
  process.exitCode = status;
}, fail);
