// Several hosts list their rules alike: "Tool(pattern)" under `permissions.allow`, `ask`, `deny`.
import { isHarmlessFilter } from '../../plan/harmless.js';
import { BUILTIN_RULES } from '../../rules/builtin.generated.js';
import type { Permissions } from './rewrite.js';
import { parseExisting } from './rule-files.js';

interface SettingsFile {
  permissions?: Partial<Record<'allow' | 'ask' | 'deny', string[]>>;
  sandbox?: { excludedCommands?: string[] };
}

interface Rules extends Pick<Permissions, 'couldMatch'> {
  allowsAll: boolean;
  /** A rule restricts which files may be read. Hosts hold such rules against `cat`, `grep` and the like too. */
  guardsFiles: boolean;
}

export function readRules(paths: readonly string[], tool: string): Rules {
  const files = parseExisting(paths, (text): SettingsFile => JSON.parse(text || '{}'));
  const listed = (...lists: ('allow' | 'ask' | 'deny')[]): string[] =>
    files.flatMap(({ permissions }) => lists.flatMap((list) => permissions?.[list] ?? []));
  const patternsOf = (rules: string[]): string[] =>
    rules.flatMap((rule) =>
      rule === tool || rule === '*' ? '*' : rule.startsWith(`${tool}(`) ? rule.slice(tool.length + 1, -1) : [],
    );

  const allowed = patternsOf(listed('allow'));
  const allowsAll = allowed.includes('*');
  const guardsFiles = listed('deny', 'ask').some((rule) => /^read/i.test(rule));
  const unsandboxed = files.flatMap(({ sandbox }) => sandbox?.excludedCommands ?? []);
  const starts = [...patternsOf(listed('deny', 'ask')), ...(allowsAll ? [] : allowed), ...unsandboxed].map(
    firstLiteral,
  );
  const couldMatch = (argv: string[]): boolean => {
    const text = ` ${argv.join(' ')}`.replace(/\s+/g, ' ');
    const readsFile =
      guardsFiles && isHarmlessFilter(argv, BUILTIN_RULES) && argv.slice(1).some((word) => !/^[-+\d]/.test(word));
    return readsFile || starts.some((start) => text.includes(start));
  };
  return { allowsAll, guardsFiles, couldMatch };
}

/** The first plain words of a pattern. Whatever the pattern matches holds them, so this errs toward a match. */
function firstLiteral(pattern: string): string {
  const found = /[\w@=/ -]*\w/.exec(pattern.replace(/\s+/g, ' '));
  return found ? (found.index === 0 && /^\w/.test(pattern) ? ` ${found[0]}` : found[0].trim()) : '';
}
