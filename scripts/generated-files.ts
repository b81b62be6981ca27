// The committed files that derive from the command table and the built-in rules.
import { COMMANDS } from '../src/commands/table/index.js';
import type { CommandSpec } from '../src/model/command-line.js';
import { OUTPUT_TYPES, type Rule } from '../src/model/rule.js';
import { BUILTIN_RULES } from '../src/rules/builtin.generated.js';

/** Each file's text, by its path. */
export function generatedFiles(): Record<string, string> {
  return {
    'docs/commands.md': commandsPage(COMMANDS.filter(({ hidden }) => !hidden)),
    'docs/tools.md': toolsPage(BUILTIN_RULES),
  };
}

const code = (text: string): string => `\`${text}\``;
const prose = (text: string): string =>
  text.replace(/`[^`]*`|[<*_]/g, (found) => (found.length > 1 ? found : `\\${found}`));
const page = (title: string, source: string, blocks: string[]): string =>
  `${[`<!-- Generated from ${source} by \`npm run generate\`. -->`, `# ${title}`, ...blocks].join('\n\n')}\n`;

function table(header: string[], rows: string[][]): string {
  const line = (cells: string[]): string => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
  return [header, header.map(() => '---'), ...rows].map(line).join('\n');
}

function commandsPage(commands: readonly CommandSpec[]): string {
  const index = commands.map(({ name, help }) => [`[${code(name)}](#rclm-${name})`, prose(help)]);
  return page('Commands', 'the command table', [
    'Every command takes `--help`. A mistake in the arguments exits with status 2.',
    table(['Command', 'What it does'], index),
    ...commands.flatMap(commandSection),
  ]);
}

function commandSection({ name, operands, values, help, flags = [], examples = [] }: CommandSpec): string[] {
  const choices = (offered: CommandSpec['values']): string =>
    typeof offered === 'object' ? offered.map(code).join(', ') : '';
  const usage = code(['rclm', name, operands, flags.length > 0 && '[options]'].filter(Boolean).join(' '));
  const rows = flags.map((flag) => [
    code(flag.flag),
    prose(flag.help) + (choices(flag.values) && ` (${choices(flag.values)})`),
  ]);
  return [
    `## rclm ${name}`,
    `${usage}${choices(values) && `, with ${choices(values)}`}`,
    `${prose(help)}.`,
    ...(rows.length > 0 ? [table(['Option', 'Meaning'], rows)] : []),
    ...(examples.length > 0 ? [['```sh', ...examples, '```'].join('\n')] : []),
  ];
}

function toolsPage(rules: readonly Rule[]): string {
  const sections = Object.entries(OUTPUT_TYPES).flatMap(([type, meaning]) => {
    const rows = rules
      .filter(({ output, commands, detect }) => output === type && (commands.length > 0 || detect))
      .sort((a, b) => (a.name < b.name ? -1 : 1))
      .map(({ name, about, commands, detect }) => [
        name,
        prose(about),
        commands.map((words) => code(words.join(' '))).join(', '),
        detect ? 'yes' : 'no',
      ]);
    if (rows.length === 0) return [];
    return [`## ${type}`, `The output is ${meaning}.`, table(['Rule', 'About', 'Commands', 'By shape'], rows)];
  });
  return page('Supported tools', 'reducers/', [
    'The built-in rules, by the type of their output. In a command, `|` separates alternatives and `*` stands for any text. ' +
      'A tool that is recognised by shape is also reduced when a script, a task runner or a remote shell starts it. ' +
      '[Rules](rules.md) says how to add a tool.',
    ...sections,
  ]);
}
