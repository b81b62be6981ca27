import { readdirSync } from 'node:fs';
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { compact, createConversation, recall, recallTool, reduce, run } from '../../dist/library/index.js';
import { bash, fixture, openai, resultsOf, source, tool } from '../compact/bodies.js';
import { createSandbox, recallId, type Sandbox } from '../support/sandbox.js';

const passes = fixture('pytest/pass-verbose');
let box: Sandbox;
let place: Pick<Sandbox, 'env' | 'cwd'>;
beforeEach(() => {
  box = createSandbox();
  place = { env: box.env, cwd: box.cwd };
});

test('reduce gives what the command gives, and recall the original', async () => {
  const { text, id } = reduce({ command: 'pytest -v', output: passes, exit: 0 }, place);
  expect(text).toBe((await box.rclm(['reduce', '-c', 'pytest -v', '--exit', '0'], { input: passes })).stdout);
  expect(recall(id, place)).toBe(passes);
  expect(recall(id, { ...place, lines: [2, 2] })).toBe(`${passes.split('\n')[1]}\n`);
  expect(() => recall('0123456789ab', place)).toThrow('0123456789ab');
});

test('reduce knows tools by name or kind, and leaves the rest whole', () => {
  const shortened = reduce({ command: 'pytest -v', output: passes }, place);
  expect(reduce({ tool: 'Bash', input: { command: 'pytest -v' }, output: passes }, place)).toEqual(shortened);
  expect(reduce({ tool: 'sh', kind: 'shell', input: { line: 'pytest -v' }, output: passes }, place)).toEqual(shortened);
  expect(reduce({ tool: 'mine', output: source(900) }, place)).toEqual({ text: source(900) });
  expect(reduce({ command: 'pytest -v', output: passes }, { ...place, lossless: true }).text).not.toContain('omitted');
  expect(() => reduce({ command: 'ls' }, place)).toThrow('output must be text');
});

test('a conversation refers back until it is reset, and only its own agent', () => {
  const conversation = createConversation();
  const read = (conversation) =>
    reduce({ command: 'cat a.ts', output: source(80), exit: 0 }, { ...place, conversation });
  expect(read(conversation)).toEqual({ text: source(80) });
  expect(read(createConversation())).toEqual({ text: source(80) });
  conversation.reset();
  expect(read(conversation)).toEqual({ text: source(80) });
  expect(recall(read(conversation).id, place)).toBe(source(80));
});

describe('run', () => {
  test('gives both streams and the status', async () => {
    expect(await run('echo out; echo err >&2; exit 3', place)).toEqual({ text: 'out\nerr\n', exit: 3 });
    expect(await run(['printf', '%s', '$HOME'], place)).toEqual({ text: '$HOME', exit: 0 });
    expect((await run(['no-such-program'], place)).exit).toBe(127);
    await expect(run([], place)).rejects.toThrow('command must be');
  });

  test('shortens, unless told not to', async () => {
    box.write('out.txt', passes);
    box.fake('pytest', 'cat out.txt');
    const { text, id } = await run('pytest -v', place);
    expect(text.length).toBeLessThan(passes.length / 3);
    expect(recall(id, place)).toBe(passes);
    expect((await run('pytest -v', { ...place, raw: true })).text).toBe(passes);
  });

  test('refers back in a conversation', async () => {
    box.write('a.ts', source(80));
    const options = { ...place, conversation: createConversation() };
    expect((await run('cat a.ts', options)).text).toBe(source(80));
    expect(recall((await run(['cat', 'a.ts'], options)).id, place)).toBe(source(80));
  });

  test('gives one note for output that is both cut and referred back', async () => {
    box.fake('lines', 'for n in $(seq $1); do echo "Paragraph $n says something more about topic $((n * 7))."; done');
    const options = { ...place, conversation: createConversation() };
    await run('lines 60', options);
    const { text, id } = await run('lines 900', options);
    expect(text).toMatch(/same as.*omitted/s);
    expect(text.match(/rclm recall \w+/g)).toEqual([`rclm recall ${id}`]);

    const fresh = { ...place, conversation: createConversation() };
    const first = await run('lines 900', fresh);
    const again = await run('lines 900', fresh);
    expect(again.text.length).toBeLessThan(first.text.length / 2);
    expect(again.text.match(/rclm recall \w+/g)).toEqual([`rclm recall ${id}`]);
  });

  test('ends on a signal', async () => {
    expect((await run(['sleep', '30'], { ...place, signal: AbortSignal.timeout(100) })).exit).toBe(143);
  });

  test('ends on a signal that comes while the command is starting', async () => {
    for (let round = 0; round < 40; round++)
      expect((await run(['sleep', '30'], { ...place, signal: AbortSignal.timeout(round % 4) })).exit).toBe(143);
  });
});

test('compact gives what the command gives', async () => {
  const given = openai(['go', bash('pytest -v', passes)]);
  const { body, steps } = await compact(given, place);
  expect(JSON.stringify(body)).toBe((await box.rclm(['compact'], { input: JSON.stringify(given) })).stdout);
  expect(resultsOf(body)).not.toEqual([passes]);
  expect(steps[0]).toEqual({ step: 'reduce', outcome: 'applied', detail: 'shortened 1 result' });
});

test('compacting on every turn archives a result once, and again after a purge', async () => {
  const given = openai(['go', bash('pytest -v', passes)]);
  const files = () => readdirSync(box.state, { recursive: true }).filter((name) => /[0-9a-f]{64}/.test(name));
  const { body } = await compact(given, place);
  const first = files();
  expect((await compact(given, place)).body).toEqual(body);
  expect(files()).toEqual(first);
  await box.rclm(['purge']);
  expect((await compact(given, place)).body).toEqual(body);
  expect(recall(recallId(resultsOf(body)[0]), place)).toBe(passes);
});

test('a pointer whose target was dropped gets its text back, but a copy of it in a file does not', async () => {
  const read = (path, output) => tool('read_file', output, { path });
  const results = async (...calls) => resultsOf((await compact(openai(['go', ...calls]), place)).body);
  const [, pointer] = await results(read('a.ts', source(80)), read('a.ts', source(80)));
  expect(pointer).toContain('rclm recall');
  expect(await results(read('a.ts', pointer))).toEqual([source(80)]);
  expect(await results(read('saved.txt', pointer))).toEqual([pointer]);
});

test('a second pass changes nothing when several calls archived the same text in one millisecond', async () => {
  const now = vi.spyOn(Date, 'now').mockReturnValue(Date.now());
  onTestFinished(() => now.mockRestore());
  const reads = [...'abcdef'].flatMap((name) => [
    tool('read_file', source(80), { path: `${name}.ts` }),
    ...Array(3).fill(bash('true', '')),
  ]);
  const { body } = await compact(openai(['go', ...reads]), place);
  const pointed = [...'abcdef'].filter((_name, at) => resultsOf(body)[4 * at] !== source(80));
  expect(pointed.length).toBeGreaterThan(1);
  expect((await compact(body, place)).body).toEqual(body);
  const alone = openai(['go', tool('read_file', resultsOf(body)[4], { path: 'b.ts' })]);
  expect(resultsOf((await compact(alone, place)).body)).toEqual([source(80)]);
});

test('the recall tool answers in pages, and with errors as text', () => {
  const output = Array.from({ length: 20_000 }, (_, at) => `${at + 1}\n`).join('');
  const { id } = reduce({ command: 'seq 20000', output }, place);
  const call = (input) => recallTool.call({ id, ...input }, place);
  expect(recallTool.call(JSON.stringify({ id, lines: '7-8', grep: null }), place)).toBe('7\n8\n');
  expect(call({ grep: '^1999[89]' })).toBe('19998:19998\n19999:19999\n');
  expect(call({ grep: 'x' })).toBe('[nothing matches]');
  expect(call({})).toBe(`${output.slice(0, 50_000)}\n[there is more: call again with start 50000]`);
  expect(call({ start: 100_000 })).toBe(output.slice(100_000));
  expect(call({ lines: 'some' })).toMatch(/^rclm: lines must be like/);
  expect(call({ grep: '(' })).toMatch(/^rclm: Invalid regular expression/);
  expect(call({ id: 'last' })).toMatch(/^rclm: id must be/);
});
