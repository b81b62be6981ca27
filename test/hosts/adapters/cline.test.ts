// Loads the installed plugin as Cline does, and calls its hooks with the shapes that Cline 3.0.76 sends.
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { FILE, OUTPUT, openHost, POINTER, ROWS } from '../support.js';

const DRIVER = `
const { default: plugin } = await import(process.argv[1]);
const outputs = [];
let results = [];
for (const [at, { tool, input, output, agentId = 'main', compacts }] of JSON.parse(await new Response(process.stdin).text()).entries()) {
  if (compacts) results = [];
  const snapshot = { conversationId: 'c', agentId };
  plugin.hooks.beforeModel({ snapshot, request: { messages: [{ content: results }] } });
  const toolCall = { toolCallId: 'call_' + at, toolName: tool };
  const reply = await plugin.hooks.afterTool({ snapshot, toolCall, input, result: { output } });
  outputs.push(reply?.result.output ?? output);
  results.push({ type: 'tool-result', toolCallId: toolCall.toolCallId, output: outputs.at(-1) });
}
console.log(JSON.stringify(outputs));`;

async function converse(calls) {
  const { box } = openHost('cline');
  await box.rclm(['install', 'cline']);
  // Cline's own limit on a hook's time would make the test depend on the machine's load.
  const source = box.read(join(box.home, '.cline/plugins/rclm.js')).replace(/timeout: \d+/, 'timeout: 0');
  const words = [process.execPath, '--input-type=module', '-e', DRIVER, box.write('plugin.mjs', source)];
  return JSON.parse((await box.exec(words, { input: JSON.stringify(calls) })).stdout);
}

const run = (...pairs) => ({
  tool: 'run_commands',
  input: { commands: pairs.map(([command]) => command) },
  output: pairs.map(([query, result]) => ({ query, result, success: !result.startsWith('[Command exited') })),
});
const cat = run(['cat values.js', FILE]);

it('shortens each command of a call by itself, and keeps its status', async () => {
  const [[pwd, tests]] = await converse([run(['pwd', '/a\n'], ['pytest', `[Command exited with code 1]\n${OUTPUT}`])]);
  expect(pwd).toEqual({ query: 'pwd', result: '/a\n', success: true });
  expect(tests.result).toMatch(/^\[Command exited with code 1\]\n.*2 failed, 300 passed.*\[rclm shortened/s);
});

it("shortens an MCP tool's JSON", async () => {
  const [{ content }] = await converse([
    { tool: 'db__rows', input: {}, output: { content: [{ type: 'text', text: ROWS }] } },
  ]);
  expect(content[0].text.length).toBeLessThan(ROWS.length * 0.6);
});

it('refers back only to what is still in the same agent’s requests', async () => {
  const outputs = await converse([cat, { ...cat, agentId: 'sub' }, { ...cat, compacts: true }, cat]);
  expect(outputs.map(([{ result }]) => result.includes(POINTER))).toEqual([false, false, false, true]);
});

it('never refers to a read, which Cline may blank later', async () => {
  const read = { tool: 'read_files', input: { files: [{ path: 'values.js' }] }, output: cat.output };
  expect(JSON.stringify(await converse([read, read, cat]))).not.toContain(POINTER);
});

it.each([true, false])('refers to the text of an edit only if it succeeded: %s', async (success) => {
  const input = { path: 'values.js', old_text: 'old();', new_text: FILE };
  const [, [{ result }]] = await converse([{ tool: 'editor', input, output: { result: '', success } }, cat]);
  expect(result.includes('same as you wrote in values.js')).toBe(success);
});
