import type { CommandSpec } from '../model/command-line.js';
import { bashCompletion } from './bash-completion.js';
import { type CommandOffer, offersOf } from './completion-offers.js';
import { fishCompletion } from './fish-completion.js';
import type { Shell } from './shell.js';
import { zshCompletion } from './zsh-completion.js';

const WRITERS: Record<Shell, (commands: CommandOffer[]) => string> = {
  bash: bashCompletion,
  zsh: zshCompletion,
  fish: fishCompletion,
};

export function completionScript(shell: Shell, commands: readonly CommandSpec[]): string {
  return WRITERS[shell](offersOf(commands));
}
