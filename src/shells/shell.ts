import { UsageError } from '../usage-error.js';

export const SHELLS = ['bash', 'zsh', 'fish'] as const;
export type Shell = (typeof SHELLS)[number];

export function shellNamed(name = ''): Shell {
  const shell = SHELLS.find((shell) => shell === name);
  if (!shell) throw new UsageError(`the shell must be one of ${SHELLS.join(', ')}, got "${name}"`);
  return shell;
}
