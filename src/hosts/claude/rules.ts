import { join } from 'node:path';
import { upwardFrom } from '../folders.js';
import { readRules } from '../wrap/listed-rules.js';
import type { Permissions, Place } from '../wrap/rewrite.js';
import { filesIn } from '../wrap/rule-files.js';
import { claude } from './host.js';

const CLAUDE_MANAGED = ['/etc/claude-code', '/Library/Application Support/ClaudeCode'];

export function claudeSettingsFiles({ env, cwd = '.' }: Place): string[] {
  const projects = [cwd, env.CLAUDE_PROJECT_DIR || cwd].flatMap(upwardFrom).map((folder) => join(folder, '.claude'));
  const paths = [
    ...[claude.folder(env), ...projects].flatMap((folder) => [
      join(folder, 'settings.json'),
      join(folder, 'settings.local.json'),
    ]),
    ...CLAUDE_MANAGED.flatMap((folder) => [
      join(folder, 'managed-settings.json'),
      ...filesIn(join(folder, 'managed-settings.d'), '.json'),
    ]),
  ];
  return [...new Set(paths)];
}

export function claudePermissions(place: Place, mode?: string): Permissions {
  const { allowsAll, guardsFiles, couldMatch } = readRules(claudeSettingsFiles(place), 'Bash');
  // The host lets commands that only look run unasked, and would ask about their wrapped form.
  const neverAsks = allowsAll || mode === 'bypassPermissions';
  return { scope: neverAsks && !guardsFiles ? 'known' : 'tools', couldMatch };
}
