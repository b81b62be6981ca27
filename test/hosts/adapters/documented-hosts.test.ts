// These two hosts were not run: their payloads follow their documentation.
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { openHost, ROWS } from '../support.js';

describe('cursor', () => {
  const shell = (command) => ({ hook_event_name: 'preToolUse', tool_name: 'Shell', tool_input: { command, cwd: 'a' } });

  const rules = (box, permissions, folder = '.cursor') =>
    box.write(join(box.home, folder, 'cli-config.json'), JSON.stringify({ permissions }));

  it('rewrites only what the rules already allow, and answers {} otherwise', async () => {
    const { box, ask } = openHost('cursor');
    expect(await ask(shell('pytest'))).toEqual({});
    rules(box, { allow: ['Shell(pytest)', 'Shell(npm:test*)', 'Shell(git)', 'Shell(make)'], deny: ['Shell(make)'] });
    expect((await ask(shell('pytest'))).updated_input).toEqual({
      command: expect.stringMatching(/ run .* -c pytest$/),
      cwd: 'a',
    });
    expect((await ask(shell('npm test && pytest -q'))).permission).toBe('allow');
    const left = [
      'npm install left-pad',
      'pytest && cargo test',
      'pytest | tail',
      'A=1 pytest',
      'make',
      'git status && git push',
    ];
    for (const line of left) expect(await ask(shell(line)), line).toEqual({});
  });

  it.each([
    ['CURSOR_CONFIG_DIR', 'moved', 'moved'],
    ['XDG_CONFIG_HOME', 'xdg', 'xdg/cursor'],
  ])('reads the rules under %s', async (name, value, folder) => {
    const { box, ask } = openHost('cursor');
    const env = { [name]: join(box.home, value) };
    rules(box, { allow: ['Shell(pytest)'] });
    rules(box, { allow: ['Shell(**)'], deny: ['Shell(pytest)'] }, folder);
    expect(await ask(shell('pytest'), { env })).toEqual({});
    if (process.platform !== 'darwin') expect((await ask(shell('cargo test'), { env })).permission).toBe('allow');
  });

  it('gets a payload that is appended to its line as a here-document', async () => {
    const { box } = openHost('cursor');
    rules(box, { allow: ['Shell(pytest)'] });
    await box.rclm(['install', 'cursor', '--rewrite']);
    const { command } = JSON.parse(box.read(join(box.home, '.cursor/hooks.json'))).hooks.preToolUse[0];
    const { stdout } = await box.exec([
      'sh',
      '-c',
      `${command} <<'END'
${JSON.stringify(shell('pytest -v'))}
END`,
    ]);
    expect(stdout).toContain('updated_input');
  });

  it('reads a payload with a byte-order mark', async () => {
    const { box } = openHost('cursor');
    rules(box, { allow: ['Shell(pytest)'] });
    const { stdout } = await box.rclm(['hook', 'cursor'], { input: `\uFEFF${JSON.stringify(shell('pytest'))}` });
    expect(stdout).toContain('updated_input');
  });

  it('shortens an MCP result', async () => {
    const tool_output = JSON.stringify({ content: [{ type: 'text', text: ROWS }] });
    const reply = await openHost('cursor').ask({ hook_event_name: 'postToolUse', tool_name: 'MCP:rows', tool_output });
    expect(reply.updated_mcp_tool_output.content[0].text.length).toBeLessThan(ROWS.length * 0.6);
  });
});

describe('antigravity', () => {
  const call = (name, args) => ({ toolCall: { name, args } });

  it('always leaves the decision to the host', async () => {
    const { ask } = openHost('antigravity');
    expect(await ask(call('run_command', { CommandLine: 'pytest' }))).toEqual({
      decision: 'ask',
      overwrite: { CommandLine: expect.stringMatching(/ -c pytest$/) },
    });
    for (const payload of [call('run_command', { CommandLine: 'git push' }), {}, null])
      expect(await ask(payload)).toEqual({ decision: 'ask' });
  });

  it('caps only a view of a long text that names no range', async () => {
    const { box, ask } = openHost('antigravity');
    const view = async (args) => (await ask(call('view_file', args))).overwrite;
    const AbsolutePath = box.write('long', 'line\n'.repeat(201));
    expect(await view({ AbsolutePath })).toEqual({ StartLine: 1, EndLine: 200 });
    expect(await view({ AbsolutePath, StartLine: 5 })).toBeUndefined();
    expect(await view({ AbsolutePath: box.write('short', 'line\n'.repeat(200)) })).toBeUndefined();
    expect(await view({ AbsolutePath: box.write('image', '\0\n'.repeat(300)) })).toBeUndefined();
  });
});
