/** A program without its directory, Windows suffix or `@version`. */
export function programName(word: string): string {
  return word.slice(word.lastIndexOf('/') + 1).replace(/\.(?:exe|cmd)$|(?<=.)@.*/, '');
}

/** Code, configuration and documentation, by their names. */
export const SOURCE_FILE =
  /\.(?:[cm]?[jt]sx?|py|rs|go|java|kt|rb|php|cs|swift|[ch](?:pp|c)?|lua|sh|css|html|json|toml|ya?ml|sql|mdx?|lock)$/;

/** Logs, by their names. Agents keep what a background task printed in `tasks/ID.output`. */
export const LOG_FILE =
  /\.log(?:\.\d+)?(?:\.(?:gz|xz|bz2|zst))?$|^\/var\/log\/|(?:^|\/)nohup\.out$|\/tasks\/\w+\.output$/;
