import { expireState } from './archive/expire.js';
import { upgradeConversations } from './ledger/upgrade.js';
import type { Settings } from './settings/settings.js';

/** No process of rclm runs in the background, so each use looks after what is stored. It works about once an hour. */
export function keepHouse(env: NodeJS.ProcessEnv, settings: Settings): void {
  expireState(env, settings);
  upgradeConversations(env);
}
