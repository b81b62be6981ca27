import { symlinkSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { findTranscripts, findUnreadable } from '../../src/hosts/transcripts/find.js';
import { createSandbox } from '../support/sandbox.js';

test("with no path, finds each host's transcripts and nothing else", () => {
  const box = createSandbox();
  const brain = '.gemini/antigravity-cli/brain/c/.system_generated/logs';
  const wanted = [
    '.claude/projects/p/s/subagents/agent-a.jsonl',
    '.claude/projects/p/s.jsonl',
    'elsewhere/sessions/2026/03/01/rollout-1.jsonl',
    '.gemini/tmp/p/chats/session-1.json',
    `${brain}/transcript_full.jsonl`,
    'elsewhere/archived_sessions/rollout-0.jsonl.zst',
    '.gemini/antigravity-ide/brain/c/.system_generated/logs/transcript.jsonl',
    '.local/share/opencode/opencode.db',
    'mini/last_mini_run.traj.json',
    '.pi/agent/sessions/--p--/1.jsonl',
    '.copilot/session-state/s/events.jsonl',
    '.cursor/projects/p/agent-transcripts/s/s.jsonl',
  ];
  const others = [
    '.claude/history.jsonl',
    '.local/share/opencode/opencode.db-wal',
    '.claude/projects/p/s/subagents/agent-a.meta.json',
    '.gemini/tmp/p/logs.json',
    `${brain}/transcript.jsonl`,
  ];
  for (const path of [...wanted, ...others]) box.write(join(box.home, path), '{}');
  const found = findTranscripts([], {
    HOME: box.home,
    MSWEA_GLOBAL_CONFIG_DIR: join(box.home, 'mini'),
    CODEX_HOME: join(box.home, 'elsewhere'),
  });
  expect(found.map(({ path }) => relative(box.home, path)).sort()).toEqual(wanted.sort());
});

test('takes a file once, however it is named, and is not trapped by links', () => {
  const box = createSandbox();
  const file = box.write('logs/a.JSONL.gz', '');
  symlinkSync(file, join(box.cwd, 'logs/same.jsonl'));
  symlinkSync('gone', join(box.cwd, 'logs/dead.jsonl'));
  symlinkSync(box.cwd, join(box.cwd, 'logs/up.json'));
  expect(findTranscripts([box.cwd, file], {})).toHaveLength(1);
});

test('names the folders whose conversations it cannot read', () => {
  const box = createSandbox();
  const folders = ['.gemini/antigravity-ide/conversations', '.local/share/opencode/storage/message'];
  for (const folder of folders) box.write(join(box.home, folder, 'one'), '');
  expect(findUnreadable({ HOME: box.home }).map(({ path }) => relative(box.home, path))).toEqual(folders);
});
