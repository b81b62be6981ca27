import { join } from 'node:path';
import { allowancesOf, readRuleFiles, restrictionsOf } from '../wrap/listed-rules.js';
import type { Permissions, Place } from '../wrap/rewrite.js';
import { antigravity } from './host.js';

export function antigravityPermissions({ env }: Place): Permissions {
  const files = readRuleFiles([join(antigravity.folder(env), '../antigravity-cli/settings.json')]);
  const { guardsFiles, couldMatch } = restrictionsOf(files, 'command', allowancesOf(files, 'command').patterns);
  return { scope: guardsFiles ? 'tools' : 'known', couldMatch };
}
