import type { Rule } from '../../model/rule.js';
import type { Configuration } from '../../settings/load.js';

const TRUST_NOTES = {
  trusted: 'trusted',
  untrusted: 'ignored until you run rclm rules trust',
  changed: 'changed since you trusted it, and ignored until you run rclm rules trust',
};

/** The rules in force, in order of precedence, then where rules are looked for. */
export function listRules(configuration: Configuration): string[] {
  const { settings, problems } = configuration;
  const width = Math.max(...settings.rules.map(({ name }) => name.length));
  return [
    ...settings.rules.map(
      (rule) =>
        `${rule.name.padEnd(width)}  ${typeOf(rule).padEnd(11)}  ${rule.about}${rule.source ? ` (${rule.source})` : ''}`,
    ),
    '',
    ...describeFolders(configuration),
    ...problems.map((problem) => `Ignored: ${problem}`),
  ];
}

const typeOf = ({ commands, detect, output }: Rule): string => (commands.length > 0 || detect ? output : 'syntax');

export function describeFolders({ userFolder, projectFolder, trust }: Configuration): string[] {
  return [
    `Your folder: ${userFolder}`,
    ...(projectFolder ? [`This project: ${projectFolder}, ${TRUST_NOTES[trust]}`] : []),
  ];
}
