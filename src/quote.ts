/** One word, taken literally. Unlike the other shells, fish reads backslashes between single quotes. */
export function quoteFor(shell: 'bash' | 'zsh' | 'fish', text: string): string {
  return `'${shell === 'fish' ? text.replace(/['\\]/g, '\\$&') : text.replaceAll("'", "'\\''")}'`;
}
