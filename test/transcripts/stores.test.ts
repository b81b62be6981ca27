// Transcripts that are not plain JSONL.
import { copyFileSync, readdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import sqlite from 'node-sqlite3-wasm';
import { describe, expect, test } from 'vitest';
import { jsonl, read, readFile, SAMPLES, scratchFile } from './samples.js';

const brief = ({ results }) => results[0].map(({ call, output }) => [call.command, call.exit, output]);

describe('a zstd file', () => {
  // Two records of a rollout, packed by `zstd -19`.
  const packed = Buffer.from(
    'KLUv/QRopQMA4gcXEpDPAezm6IHxvmj1/x9EZSwrTiDn94Pog9ZIKywg5+eTZsadjBPkzgn++KSvXVXSPBw94xw85bRtZ97DxcfRKq2ZUx5c9LyaxpGB7Zr4cNd0lZ4Pxtny4x0vPQ4HADoZWPxsogRzEFL7KmsAwFcp1BNHIrqr',
    'base64',
  );

  test('is read', async () => {
    expect(brief(await read(packed))).toEqual([['make', null, 'done']]);
  });

  test('is named when it was cut short', async () => {
    expect((await read(packed.subarray(0, 60))).problem).toBe('unexpected EOF');
  });
});

describe('a database', () => {
  test("of OpenCode's gives what its export does, with the rows that are still in its log", async () => {
    const [session] = SAMPLES.opencode;
    const [live, path] = [scratchFile(''), scratchFile('')];
    const database = new sqlite.Database(live);
    database.exec(`PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL;
      CREATE TABLE session (id, time_created); INSERT INTO session VALUES ('s', 1);
      CREATE TABLE message (id, session_id, time_created, data); CREATE TABLE part (id, message_id, data)`);
    for (const [at, { info, parts }] of session.messages.entries()) {
      database.run("INSERT INTO message VALUES (?, 's', ?, ?)", [`m${at}`, at, JSON.stringify(info)]);
      for (const [id, part] of parts.entries())
        database.run('INSERT INTO part VALUES (?, ?, ?)', [id, `m${at}`, JSON.stringify(part)]);
    }
    for (const suffix of ['', '-wal']) copyFileSync(live + suffix, path + suffix);
    database.close();

    const before = readFileSync(path);
    expect(await readFile(path)).toEqual(await read(jsonl([session])));
    expect(readFileSync(path)).toEqual(before);
    expect(readdirSync(dirname(path))).toEqual(['transcript', 'transcript-wal']);
  });

  test('of another program, or a damaged one, is named', async () => {
    const path = scratchFile('');
    const database = new sqlite.Database(path);
    database.exec('CREATE TABLE other (id)');
    database.close();
    expect((await readFile(path)).problem).toBe('unknown format: an SQLite database of no known host');
    expect((await read('SQLite format 3\0 and no more')).problem).toBe('file is not a database');
  });
});

describe('a trajectory of mini-swe-agent', () => {
  const trajectory = (messages) =>
    read(JSON.stringify({ info: {}, messages, trajectory_format: 'mini-swe-agent-1.1' }, null, 2));

  test('with commands in code blocks', async () => {
    const reply = (command) => ({ role: 'assistant', content: `THOUGHT: Go.\n\n\`\`\`bash\n${command}\n\`\`\`` });
    const found = await trajectory([
      { role: 'user', content: 'Fix it.' },
      reply('make'),
      { role: 'user', content: '<returncode>2</returncode>\n<output>\nfailed\n</output>' },
      reply('sleep 999'),
      { role: 'user', content: 'The command timed out.' },
    ]);
    expect(brief(found)).toEqual([['make', 2, 'failed\n']]);
    expect(found.transcripts).toMatchObject([{ host: 'mini-swe', missingResults: 1 }]);
  });

  test('with tool calls, and results in JSON', async () => {
    const found = await trajectory([
      { role: 'assistant', content: null, extra: { actions: [{ command: 'ls' }, { command: 'make' }] } },
      { role: 'tool', content: '{"returncode": 0, "output": "a\\n"}' },
      { type: 'function_call_output', output: '{"returncode": 1, "output_head": "b", "output_tail": "c"}' },
    ]);
    expect(brief(found)).toEqual([
      ['ls', 0, 'a\n'],
      ['make', 1, 'b\nc'],
    ]);
  });
});
