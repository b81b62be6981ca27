// Every host, a line each. Help, completions, `install`, `doctor` and `replay` all go by this list.
export { antigravity } from './antigravity/host.js';
export { claude } from './claude/host.js';
export { cline } from './cline/host.js';
export { codex } from './codex/host.js';
export { copilot } from './copilot/host.js';
export { cursor } from './cursor/host.js';
export { droid } from './droid/host.js';
export { gemini } from './gemini/host.js';
export { kimi } from './kimi/host.js';
export { miniSwe } from './mini-swe/host.js';
export { opencode } from './opencode/host.js';
export { other } from './other/host.js';
export { pi } from './pi/host.js';
export { qwen } from './qwen/host.js';
