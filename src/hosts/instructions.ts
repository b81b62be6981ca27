/** For an agent that has to type the prefix. It promises no shorter output: an agent that expects one stops filtering. */
export const INSTRUCTIONS = `
## Running commands

Run tests, builds, linters, installs and log commands as \`rclm run -- COMMAND\`, or \`rclm run -c 'LINE'\` for a line with pipes or \`&&\`.
Write the command as you always would, and keep any filter, such as \`| tail\` or \`| grep\`, inside the quotes.
Leave the prefix off for \`cd\` and \`export\`, and for any command that you were refused.`;

export const PREFIX_WARNING =
  "an agent's allow and deny rules do not see a command behind this prefix. Never allow `rclm run` as a whole.";
