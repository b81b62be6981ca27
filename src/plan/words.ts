// Matching words against the patterns in rules.

/** `pattern` is alternatives split by `|`, each with `*` for any text at its start, its end or both. */
export function wordMatches(pattern: string, word: string): boolean {
  if (!pattern.includes('*')) return pattern.includes(word) && `|${pattern}|`.includes(`|${word}|`);
  return pattern.split('|').some((choice) => {
    const hasOpenEnd = choice.endsWith('*');
    if (choice.startsWith('*')) return hasOpenEnd ? word.includes(choice.slice(1, -1)) : word.endsWith(choice.slice(1));
    return hasOpenEnd ? word.startsWith(choice.slice(0, -1)) : word === choice;
  });
}

export function startsWithWords(words: readonly string[], patterns: readonly string[]): boolean {
  return patterns.length <= words.length && patterns.every((pattern, at) => wordMatches(pattern, words[at] ?? ''));
}
