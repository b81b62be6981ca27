// The command table, in the form that all three shells' completions need.
import type { CommandSpec, FlagSpec } from '../model/command-line.js';

export const GENERATED_NOTE = '# Generated from the command table by `npm run generate`.';

export interface FlagOffer extends Omit<FlagSpec, 'flag'> {
  /** With their dashes. */
  names: string[];
  takesValue: boolean;
}

export interface CommandOffer extends Pick<CommandSpec, 'name' | 'help' | 'values'> {
  flags: FlagOffer[];
}

const HELP: FlagSpec = { flag: '--help', help: 'Show help' };

export function offersOf(commands: readonly CommandSpec[]): CommandOffer[] {
  return commands
    .filter(({ hidden }) => !hidden)
    .map(({ name, help, values, flags = [] }) => ({ name, help, values, flags: [...flags, HELP].map(flagOffer) }));
}

function flagOffer({ flag, help, values }: FlagSpec): FlagOffer {
  const names = flag.split(/[ ,]+/).filter((word) => word.startsWith('-'));
  return { names, help, values, takesValue: flag.includes('<') };
}
