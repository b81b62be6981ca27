import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { FILE, OUTPUT, openHost, POINTER } from '../support.js';

describe('pi', () => {
  it('keeps the status line, and reduces from the saved file', async () => {
    const { box, ask, payloads, recall } = openHost('pi');
    const { shell, saved } = payloads();
    expect((await ask(shell)).content[0].text).toMatch(/KeyError: 'babac'.*\n\nCommand exited with code 1$/s);
    box.write(saved.details.fullOutputPath, OUTPUT);
    const content = [{ type: 'text', text: `${OUTPUT.slice(-5000)}\n\nCommand exited with code 1` }];
    expect(await recall((await ask({ ...saved, sessionId: 'other', content })).content[0].text)).toBe(OUTPUT);
  });

  it('does not count a saved file as shown when the host dropped only its first lines', async () => {
    const { box, ask, payloads } = openHost('pi');
    const { saved, read } = payloads();
    box.write(saved.details.fullOutputPath, `x\n${FILE}`);
    const content = [{ type: 'text', text: `${FILE}\n\n[Showing lines 2-81 of 81. Full output: /tmp/saved.log]` }];
    expect(await ask({ ...saved, input: { command: 'cat a.js' }, isError: false, content })).toBeUndefined();
    expect(await ask({ ...read, sessionId: saved.sessionId })).toBeUndefined();
  });

  it("leaves alone a script's call and the host's errors", async () => {
    const { ask, payloads } = openHost('pi');
    const { shell, missing, read } = payloads();
    for (const payload of [
      { ...shell, parentToolCallId: 'call_1' },
      missing,
      { ...read, parentToolCallId: 'call_1' },
      read,
    ])
      expect(await ask(payload)).toBeUndefined();
  });

  it('forgets on a switch of branch', async () => {
    const { ask, payloads } = openHost('pi');
    const { read } = payloads();
    await ask(read);
    await ask({ type: 'session_tree', sessionId: read.sessionId, cwd: read.cwd });
    expect(await ask(read)).toBeUndefined();
    expect((await ask(read)).content[0].text).toContain(POINTER);
  });
});

describe('opencode', () => {
  it('answers in the field that the result came in', async () => {
    const { box, ask, payloads, recall } = openHost('opencode');
    const { saved, mcp } = payloads();
    box.write(saved.output.metadata.outputPath, OUTPUT);
    expect(
      await recall((await ask({ ...saved, output: { ...saved.output, output: OUTPUT.slice(-5000) } })).output),
    ).toBe(OUTPUT);
    expect(await ask(mcp)).toEqual({ content: [{ type: 'text', text: expect.stringContaining('customer 149') }] });
  });

  it('forgets, through the installed plugin, once messages are undone', async () => {
    const { box, payloads } = openHost('opencode');
    await box.rclm(['install', 'opencode']);
    const plugin = readFileSync(join(box.home, '.config/opencode/plugins/rclm.js'), 'utf8');
    const driver = `${plugin}
      const hooks = await Rclm({ directory: '.' });
      const { input, output } = ${JSON.stringify(payloads().read)};
      const read = async (copy = { ...output }) => {
        await hooks['tool.execute.after'](input, copy);
        console.log(copy.output.includes('${POINTER}'));
      };
      await read();
      await hooks.event({ event: { type: 'message.removed', properties: { sessionID: input.sessionID } } });
      await read();
      await read();`;
    const { stdout } = await box.exec([process.execPath, box.write('driver.mjs', driver)]);
    expect(stdout).toBe('false\nfalse\ntrue\n');
  });

  it("keeps a read's frame around a pointer, and forgets on a compaction", async () => {
    const { ask, payloads } = openHost('opencode');
    const { read, compact } = payloads();
    await ask(read);
    await ask(compact);
    expect((await ask(read)).output).toContain('80: export const value79');
    expect((await ask(read)).output).toMatch(
      /^<path>.*<content>\n\[lines 1-80: same.*\(End of file - total 80 lines\)\n<\/content>$/s,
    );
  });
});
