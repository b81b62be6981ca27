import { antigravity } from '../antigravity/setup.js';
import { claude } from '../claude/setup.js';
import { codex } from '../codex/setup.js';
import { copilot } from '../copilot/setup.js';
import { cursor } from '../cursor/setup.js';
import type { HostName } from '../facts.js';
import { gemini } from '../gemini/setup.js';
import { opencode } from '../opencode/setup.js';
import { pi } from '../pi/setup.js';
import type { HostSetup } from './host-setup.js';

export const SETUPS: Record<HostName, HostSetup> = {
  claude,
  codex,
  gemini,
  pi,
  opencode,
  copilot,
  cursor,
  antigravity,
};
