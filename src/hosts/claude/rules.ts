import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { upwardFrom } from '../upward.js';
import { allowancesOf, type ListedRules, readRuleFiles, restrictionsOf } from '../wrap/listed-rules.js';
import type { Permissions, Place } from '../wrap/rewrite.js';
import { filesIn, unreadable } from '../wrap/rule-files.js';
import { claude } from './host.js';

interface SettingsFile extends ListedRules {
  sandbox?: { excludedCommands?: string[] };
}

const MANAGED_FOLDERS = ['/etc/claude-code', '/Library/Application Support/ClaudeCode'];
/** Where macOS puts the settings of a configuration profile: for the machine, and in a folder for each user. */
const PROFILES = '/Library/Managed Preferences';
const PROFILE = 'com.anthropic.claudecode.plist';

export function claudeSettingsFiles({ env, cwd = '.' }: Place): string[] {
  const projects = [cwd, env.CLAUDE_PROJECT_DIR || cwd].flatMap(upwardFrom).map((folder) => join(folder, '.claude'));
  const paths = [
    ...[claude.folder(env), ...projects].flatMap((folder) => [
      join(folder, 'settings.json'),
      join(folder, 'settings.local.json'),
    ]),
    // The host's copy of what an organisation sets on the server.
    join(claude.folder(env), 'remote-settings.json'),
    ...MANAGED_FOLDERS.flatMap((folder) => [
      join(folder, 'managed-settings.json'),
      ...filesIn(join(folder, 'managed-settings.d'), '.json'),
    ]),
  ];
  return [...new Set(paths)];
}

export function claudePermissions(place: Place, mode?: string): Permissions {
  const files = [...readRuleFiles<SettingsFile>(claudeSettingsFiles(place)), ...readProfiles(PROFILES, place.env)];
  const { allowsAll, patterns } = allowancesOf(files, 'Bash');
  const unsandboxed = files.flatMap(({ sandbox }) => sandbox?.excludedCommands ?? []);
  const { guardsFiles, couldMatch } = restrictionsOf(files, 'Bash', [...patterns, ...unsandboxed]);
  // The host lets commands that only look run unasked, and would ask about their wrapped form.
  const neverAsks = allowsAll || mode === 'bypassPermissions';
  return { scope: neverAsks && !guardsFiles ? 'known' : 'tools', couldMatch };
}

export function readProfiles(root: string, env: NodeJS.ProcessEnv): SettingsFile[] {
  const paths = [root, ...filesIn(root, '')].map((folder) => join(folder, PROFILE)).filter((path) => existsSync(path));
  return paths.map((path) => {
    try {
      const args = ['-convert', 'json', '-o', '-', '--', path];
      return JSON.parse(execFileSync('plutil', args, { env, encoding: 'utf8', stdio: 'pipe' }));
    } catch (error) {
      throw unreadable(path, error);
    }
  });
}
