import { AGENT_VARIABLES } from '../capture/agent-host.js';
import { type OutputType, type Rule, TOOL_TYPES } from '../model/rule.js';
import { quoteFor } from '../quote.js';
import { fishAliases } from './fish-aliases.js';
import { posixAliases } from './posix-aliases.js';
import type { Shell } from './shell.js';
import type { Wrapping } from './wrapping.js';

const NEVER_REDUCED: readonly OutputType[] = ['read', 'machine', 'interactive', 'silent'];

/** These have no rule, since the planner looks through them at the tool that they start. */
const LAUNCHERS = ['npx', 'bunx', 'pnpx', 'bundle', 'pipenv', 'pdm', 'hatch', 'timeout'];

/** The code that `rclm init` prints. `rclm` is Node and rclm's script, so that a later change of PATH does no harm. */
export function aliasScript(shell: Shell, rules: readonly Rule[], rclm: [string, string], human: boolean): string {
  const wrapping: Wrapping = {
    programs: wrappedPrograms(rules),
    node: quoteFor(shell, rclm[0]),
    script: quoteFor(shell, rclm[1]),
    agentVariables: AGENT_VARIABLES,
    human,
  };
  return shell === 'fish' ? fishAliases(wrapping) : posixAliases(shell, wrapping);
}

/** The programs that some rule can reduce; `python*` gives python and python3. Only plain names reach the shell. */
function wrappedPrograms(rules: readonly Rule[]): string[] {
  const names = rules
    .filter(isWorthWrapping)
    .flatMap(({ commands }) => commands.flatMap(([programs = '']) => programs.split('|')))
    .flatMap((name) => (name.endsWith('*') ? ['', '3'].map((version) => name.slice(0, -1) + version) : name));
  return [...new Set([...names, ...LAUNCHERS])]
    .filter((name) => /^[A-Za-z][\w.+-]*$/.test(name) && name !== 'rclm')
    .sort();
}

/** An answer that comes at once, as from `echo` or `date`, would only get slower. */
function isWorthWrapping({ output, flags, finishes, unattended }: Rule): boolean {
  if (TOOL_TYPES.some((type) => flags[type])) return true;
  return !NEVER_REDUCED.includes(output) && !(output === 'answer' && finishes && unattended);
}
