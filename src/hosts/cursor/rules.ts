import { join } from 'node:path';
import { upwardFrom } from '../folders.js';
import { readRules } from '../wrap/listed-rules.js';
import type { Permissions, Place } from '../wrap/rewrite.js';
import { cursor } from './host.js';

export function cursorPermissions({ env, cwd = '.' }: Place): Permissions {
  const projects = upwardFrom(cwd).map((folder) => join(folder, '.cursor/cli.json'));
  const { guardsFiles, couldMatch } = readRules([join(cursor.folder(env), 'cli-config.json'), ...projects], 'Shell');
  return { scope: guardsFiles ? 'tools' : 'known', couldMatch };
}
