// Matching words against the patterns in rules.

/** `pattern` is alternatives split by `|`, each with `*` for any text at its start, its end or both. */
export function wordMatches(pattern: string, word: string): boolean {
  if (!pattern.includes('*')) return pattern.includes(word) && `|${pattern}|`.includes(`|${word}|`);
  return pattern.split('|').some((choice) => {
    const core = choice.replace(/^\*|\*$/g, '');
    if (choice.startsWith('*')) return choice.endsWith('*') ? word.includes(core) : word.endsWith(core);
    return choice.endsWith('*') ? word.startsWith(core) : word === core;
  });
}

export function startsWithWords(words: readonly string[], patterns: readonly string[]): boolean {
  return patterns.length <= words.length && patterns.every((pattern, at) => wordMatches(pattern, words[at] ?? ''));
}
