import { join } from 'node:path';
import { readRules } from '../wrap/listed-rules.js';
import type { Permissions, Place } from '../wrap/rewrite.js';
import { antigravity } from './host.js';

export function antigravityPermissions({ env }: Place): Permissions {
  const path = join(antigravity.folder(env), '../antigravity-cli/settings.json');
  const { guardsFiles, couldMatch } = readRules([path], 'command');
  return { scope: guardsFiles ? 'tools' : 'known', couldMatch };
}
