import { quoteFor } from '../quote.js';
import { type CommandOffer, type FlagOffer, GENERATED_NOTE } from './completion-offers.js';

const quoted = (text: string): string => quoteFor('fish', text);

export function fishCompletion(commands: CommandOffer[]): string {
  const lines = commands.flatMap(({ name, help, flags, values }) => [
    `-n __fish_use_subcommand -a ${name} -d ${quoted(help)}`,
    ...flags.map((flag) => `-n '__rclm_in ${name}; and not __rclm_inner' ${flagOptions(flag)}`),
    ...(values ? [operandOptions(name, values)] : []),
  ]);
  return `${GENERATED_NOTE}

function __rclm_in
    set -l words (commandline -opc)
    test "$words[2]" = $argv[1]
end

# Whether the cursor is in the command that follows "--".
function __rclm_inner
    contains -- -- (commandline -opc)
end

function __rclm_complete_inner
    set -l words (commandline -opc)
    set -l dashes (contains -i -- -- $words); or return
    set -e words[1..$dashes]
    complete -C (string join -- ' ' (string escape -- $words) (commandline -ct))
end

complete -c rclm -f
complete -c rclm -n __fish_use_subcommand -l help -d 'Show help'
complete -c rclm -n __fish_use_subcommand -l version -d 'Show the version'
${lines.map((line) => `complete -c rclm ${line}\n`).join('')}`;
}

function flagOptions({ names, help, takesValue, values }: FlagOffer): string {
  const spellings = names.map((name) => (name.startsWith('--') ? `-l ${name.slice(2)}` : `-s ${name.slice(1)}`));
  const value = values === 'files' ? '-rF' : values ? `-xa ${quoted(values.join(' '))}` : '-x';
  return [...spellings, ...(takesValue ? [value] : []), '-d', quoted(help)].join(' ');
}

function operandOptions(name: string, values: NonNullable<CommandOffer['values']>): string {
  if (values === 'commands') return `-n '__rclm_in ${name}' -a '(__rclm_complete_inner)'`;
  if (values === 'files') return `-n '__rclm_in ${name}' -F`;
  return `-n '__rclm_in ${name}; and not __fish_seen_subcommand_from ${values.join(' ')}' -a ${quoted(values.join(' '))}`;
}
