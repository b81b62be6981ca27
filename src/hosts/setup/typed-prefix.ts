// For hosts in which the agent is told to type the prefix, unless a hook rewrites its commands.
import { instructions } from '../instructions.js';
import { shellWord } from '../shell-word.js';
import { OWN_MARK, type Target } from './host-setup.js';
import { launcherPath } from './launcher.js';

/** A project's file is shared, so it names rclm as each user's PATH does. */
export function rulesFile({ project, env }: Target, frontMatter: string): string {
  const text = project
    ? `Where the \`rclm\` command is installed:\n${instructions('rclm')}`
    : instructions(shellWord(launcherPath(env)));
  return `---\n${frontMatter}\n---\n<!-- ${OWN_MARK}. -->\n${text}\n`;
}

export function typedPrefixAdvice({ options }: Target): string[] {
  const line = options.includes('rewrite') ? 'a rewritten line' : 'a line with the prefix';
  return [
    'This integration follows the documentation and has not been run against the real host.',
    `The host's rules for a command may not match ${line}. Never allow \`rclm run\` as a whole.`,
  ];
}
