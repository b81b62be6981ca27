// Several hosts list their rules alike: "Tool(pattern)" under `permissions.allow`, `ask` and `deny`.
import { isHarmlessFilter } from '../../plan/harmless.js';
import { BUILTIN_RULES } from '../../rules/builtin.generated.js';
import type { Permissions } from './rewrite.js';
import { parseExisting } from './rule-files.js';

export interface ListedRules {
  permissions?: Partial<Record<'allow' | 'ask' | 'deny', string[]>>;
}

interface Restrictions extends Pick<Permissions, 'couldMatch'> {
  /** A rule restricts which files may be read. Hosts hold such rules against `cat`, `grep` and the like too. */
  guardsFiles: boolean;
}

export const readRuleFiles = <File = ListedRules>(paths: readonly string[]): File[] =>
  parseExisting(paths, (text): File => JSON.parse(text || '{}'));

/** What the `ask` and `deny` rules for `tool` could match, and so could these other patterns. */
export function restrictionsOf(files: readonly ListedRules[], tool: string, others: string[] = []): Restrictions {
  const rules = files.flatMap(({ permissions }) => [...(permissions?.deny ?? []), ...(permissions?.ask ?? [])]);
  const guardsFiles = rules.some((rule) => /^read/i.test(rule));
  const starts = [...patternsOf(rules, tool), ...others].map(firstLiteral);
  const couldMatch = (argv: string[]): boolean => {
    const text = ` ${argv.join(' ')}`.replace(/\s+/g, ' ');
    const readsFile =
      guardsFiles && isHarmlessFilter(argv, BUILTIN_RULES) && argv.slice(1).some((word) => !/^[-+\d]/.test(word));
    return readsFile || starts.some((start) => text.includes(start));
  };
  return { guardsFiles, couldMatch };
}

/** For a host that would ask about the wrapped form of an allowed command: such a command is left alone too. */
export function allowancesOf(files: readonly ListedRules[], tool: string): { allowsAll: boolean; patterns: string[] } {
  const patterns = patternsOf(
    files.flatMap(({ permissions }) => permissions?.allow ?? []),
    tool,
  );
  const allowsAll = patterns.includes('*');
  return { allowsAll, patterns: allowsAll ? [] : patterns };
}

function patternsOf(rules: readonly string[], tool: string): string[] {
  return rules.flatMap((rule) => {
    if (rule === tool || rule === '*') return '*';
    return rule.startsWith(`${tool}(`) ? rule.slice(tool.length + 1, -1) : [];
  });
}

/** The first plain words of a pattern. Whatever the pattern matches holds them, so this errs toward a match. */
function firstLiteral(pattern: string): string {
  const found = /[\w@=/ -]*\w/.exec(pattern.replace(/\s+/g, ' '));
  if (!found) return '';
  const startsAWord = found.index === 0 && /^\w/.test(pattern);
  return startsAWord ? ` ${found[0]}` : found[0].trim();
}
