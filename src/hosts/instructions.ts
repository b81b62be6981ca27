/** For an agent that has to type the prefix itself. `program` is how its shell starts rclm. */
export function instructions(program: string): string {
  return [
    `Run tests, builds, linters, installs and log commands as \`${program} run -- COMMAND\`, or \`${program} run -c 'LINE'\` for a line with pipes or \`&&\`.`,
    'Write the command as you always would, and keep any filter, such as `| tail` or `| grep`, inside the quotes.',
    'Leave the prefix off for `cd` and `export`, and for any command that you were refused.',
  ].join('\n');
}
