// A result that stays as it is does not make the agent wait for Node, and is still recorded in its turn.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { FILE } from '../hosts/support.js';
import { installRoute } from '../support/route.js';
import { createSandbox, until } from '../support/sandbox.js';

const common = { session_id: 's', hook_event_name: 'PostToolUse' };
const resultOf = (command, stdout) => ({
  ...common,
  tool_name: 'Bash',
  tool_input: { command },
  tool_response: { stdout },
});

/** Node does not start for a hook in the background until the file `go` exists. */
async function withSlowNode() {
  const { box, launcher, replaceNode } = await installRoute();
  replaceNode(`[ -z "$RCLM_HOOK_MARK" ] || until [ -e go ]; do sleep 0.02; done; exec "${process.execPath}" "$@"`);
  return {
    box,
    send: (payload) => box.exec([launcher, 'hook', 'claude'], { input: `${JSON.stringify(payload)}\n` }),
    marks: () => readdirSync(join(box.home, '.local/share/rclm/running')),
    ledger: async () => (await box.rclm(['ledger', '--session', 'claude:s:main'])).stdout,
  };
}

it('answers a small result and a long edit before Node starts, and stores neither meanwhile', async () => {
  const { box, send, marks, ledger } = await withSlowNode();
  const input = { file_path: join(box.cwd, 'written.js'), content: `${FILE} CANARY` };
  for (const payload of [
    resultOf('make', 'CANARY'),
    { ...common, tool_name: 'Write', tool_input: input, tool_response: {} },
  ])
    expect(await send(payload)).toMatchObject({ status: 0, stdout: '', stderr: '' });
  expect(marks()).toHaveLength(2);
  expect((await box.exec(['grep', '-rl', 'CANARY', box.root])).stdout).toBe('');
  box.write('go', '');
  await until(() => marks().length === 0);
  expect(await ledger()).toContain('written.js');
});

it.each([
  ['a large result', resultOf('cat a.js', FILE)],
  ['a reset', { session_id: 's', hook_event_name: 'PreCompact' }],
])('records it before %s is judged', async (_what, next) => {
  const { box, send, marks, ledger } = await withSlowNode();
  await send({
    ...common,
    tool_name: 'Edit',
    tool_input: { file_path: join(box.cwd, 'edited.js') },
    tool_response: {},
  });
  const answered = send(next);
  await until(() => existsSync(join(box.state, 'hosts/claude')));
  box.write('go', '');
  await answered;
  expect(marks()).toEqual([]);
  expect(await ledger()).toContain('edited.js');
});

it('goes on when the hook in the background has been killed', async () => {
  const { box, send, marks } = await withSlowNode();
  box.write(join(box.home, '.local/share/rclm/running/1-1.hook'), (await box.bash('echo $$')).stdout);
  await send(resultOf('cat a.js', FILE));
  expect((await send(resultOf('cat a.js', FILE))).stdout).toContain('updatedToolOutput');
  expect(marks()).toEqual([]);
});

it('reads a payload whole, wherever bash stops inside a character', async () => {
  const { box, send } = await withSlowNode();
  for (const pad of ['', 'a', 'aa']) {
    const text = `${pad}${'語語語語語語語語語語語語\n'.repeat(2000)}`;
    const reply = JSON.parse((await send({ ...resultOf('./report', text), session_id: pad })).stdout);
    const recall = /all of it: (.*)\]/.exec(reply.hookSpecificOutput.updatedToolOutput.stdout)?.[1];
    expect((await box.bash(recall ?? 'rclm recall last')).stdout === text).toBe(true);
  }
});

it('answers a complete payload without waiting for its input to close', async () => {
  const box = createSandbox();
  const { child, result } = box.start(['rclm', 'hook', 'claude']);
  child.stdin.write(JSON.stringify(resultOf('seq 9000', Array.from({ length: 9000 }, (_, at) => at).join('\n'))));
  expect((await result).stdout).toContain('updatedToolOutput');
});
