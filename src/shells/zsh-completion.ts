import { quoteFor } from '../quote.js';
import { type CommandOffer, type FlagOffer, GENERATED_NOTE } from './completion-offers.js';

const quoted = (text: string): string => quoteFor('zsh', text);

export function zshCompletion(commands: CommandOffer[]): string {
  const cases = commands.map(({ name, flags, values }) => {
    const specs = [...flags.flatMap(flagSpecs), ...operandSpecs(values)].map(quoted);
    return `    ${name})\n      _arguments -S${values === 'commands' ? " -A '-*'" : ''} \\\n        ${specs.join(' \\\n        ')}\n      ;;`;
  });
  return `#compdef rclm
${GENERATED_NOTE}

_rclm() {
  if (( CURRENT == 2 )); then
    local -a subcommands=(
      ${commands.map(({ name, help }) => quoted(`${name}:${help}`)).join('\n      ')}
    )
    [[ $PREFIX == -* ]] && subcommands=('--help:Show help' '--version:Show the version')
    _describe command subcommands
    return
  fi
  shift words
  (( CURRENT-- ))
  case $words[1] in
${cases.join('\n')}
  esac
}

# The file works both from fpath and through eval or source.
if [[ $funcstack[1] == _rclm ]]; then
  _rclm "$@"
else
  compdef _rclm rclm
fi
`;
}

function flagSpecs({ names, help, takesValue, values }: FlagOffer): string[] {
  const action = values === 'files' ? '_files' : values ? `(${values.join(' ')})` : ' ';
  return names.map((name) => {
    const equals = takesValue && name.startsWith('--') ? '=' : '';
    return `${name}${equals}[${help.replace(/[\\[\]:]/g, '\\$&')}]${takesValue ? `:value:${action}` : ''}`;
  });
}

function operandSpecs(values: CommandOffer['values']): string[] {
  if (values === 'commands') return ['*:::command:_normal'];
  if (values === 'files') return ['*:file:_files'];
  return values ? [`1:value:(${values.join(' ')})`] : [];
}
