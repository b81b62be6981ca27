// The first screen of `rclm --help`. Each command's own help has the full sentence.

/** Each group's commands, with a few words for each. A test holds that no command is missing. */
export const HELP_GROUPS: Record<string, Record<string, string>> = {
  'Start here': {
    install: 'Set up your coding agents',
    replay: 'See what rclm would have saved on your past conversations',
    stats: 'See what it has saved',
    run: 'Run a command and show its output shortened',
    recall: 'Print the full output behind a note',
  },
  'Set-up': {
    doctor: 'Check the installation, and say how to mend it',
    mode: 'Switch rclm on, off, lossless or observe',
    uninstall: 'Take rclm out of an agent',
    with: 'Start an agent that has no hook for rclm',
    init: "Print aliases for an agent's shell",
    completions: 'Print tab completion for your shell',
  },
  'What is stored': {
    log: "List this project's shortened outputs",
    ledger: "Show a conversation's files, tests and next steps",
    purge: 'Remove one output, or all that is stored',
  },
  Tuning: {
    explain: "Say how a command's output would be treated",
    rules: 'List, check or trust rules and settings',
    ceiling: 'Show what is left to save',
  },
  'For programs and agents': {
    read: 'Print a file or its outline',
    reduce: 'Shorten recorded output',
    compact: "Shorten a model request's history",
    proxy: 'Shorten tool results on their way to the model',
    'recall-result': 'The same as recall',
    hook: "Answer a call from an agent's hook",
  },
};

export function overview(version: string): string {
  const groups = Object.entries(HELP_GROUPS);
  const width = Math.max(...groups.flatMap(([, commands]) => Object.keys(commands)).map(({ length }) => length));
  const listed = groups.map(([title, commands]) => [
    title,
    ...Object.entries(commands).map(([name, words]) => `  ${name.padEnd(width)}  ${words}`),
  ]);
  const blocks = [
    [`rclm ${version} shortens what a coding agent reads, and keeps the rest for recall.`],
    ['Usage: rclm COMMAND [options]'],
    ...listed,
    ["rclm COMMAND --help shows a command's options, and rclm --version the version."],
  ];
  return blocks.map((lines) => lines.join('\n')).join('\n\n');
}
