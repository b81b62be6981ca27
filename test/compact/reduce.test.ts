import { describe, expect, test } from 'vitest';
import { notedId, pointerId } from '../../src/compact/notes.js';
import { anthropic, bash, fixture, openai, prose, resultsOf, rows, source, tool, user } from './bodies.js';
import { mockEndpoint } from './mock-endpoint.js';

const passes = fixture('pytest/pass-verbose');
const pretty = (json) => JSON.stringify(JSON.parse(json), null, 2);

async function results(calls, options = {}, who = user()) {
  return resultsOf((await who.compact(openai(['go', ...calls]), options)).body);
}

test.each([openai, anthropic])('%o: a result is reduced by its call, and can be recalled', async (build) => {
  const { compact, archive } = user();
  const [text] = resultsOf((await compact(build(['go', bash('pytest -v', passes)]))).body);
  expect(text.length).toBeLessThan(passes.length / 3);
  expect(text).toContain(passes.trimEnd().split('\n').at(-1).replaceAll('=', '').trim());
  expect(archive.get(notedId(text))).toBe(passes);
});

test.each([
  ['a read', bash('cat run.log.py', passes)],
  ['a JSON file', bash('cat rows.json', pretty(rows(500)))],
  ["a read tool's JSON", tool('read_file', pretty(rows(50)))],
  ['the JSON of an unknown tool that names a file', tool('fetch', pretty(rows(50)), { filePath: 'a.json' })],
  ['the JSON of an unknown tool that is named for files', tool('loadFile', pretty(rows(50)), { name: 'a.json' })],
  ["an unknown tool's long text", tool('fetch_module', source(2000))],
  ["source inside an unknown tool's JSON", tool('get_symbol', JSON.stringify({ id: 1, text: source(2000) }))],
  ['recalled text', tool('rclm_recall', rows(500))],
  ["rclm's own output", bash('rclm recall 0123456789ab', rows(500))],
  ['text with half a character', bash('pytest -v', `${passes}\ud83d`)],
])('%s stays exact', async (_name, call) => {
  expect(await results([call])).toEqual([call.output]);
});

test.each([openai, anthropic])('%o: each of several text blocks is reduced in its place', async (build) => {
  const image = { type: 'image', source: { type: 'base64', data: 'AAAA' } };
  const blocks = (first, last) => [
    { type: 'text', text: first, cache_control: { type: 'ephemeral' } },
    image,
    { type: 'text', text: last },
  ];
  const body = (command, content) => build(['go', bash(command, content)]);
  const { compact } = user();
  const [reduced] = await results([bash('pytest -v', passes)]);
  const once = (await compact(body('pytest -v', blocks(passes, 'Took 2 s.')))).body;
  expect(once).toEqual(body('pytest -v', blocks(reduced, 'Took 2 s.')));
  expect((await compact(once)).body).toEqual(once);
  const withFile = body('cat a.ts; pytest -v', blocks(source(900), source(900) + passes));
  expect((await compact(withFile)).body).toEqual(withFile);
});

test('a result that is marked as an error is reduced too', async () => {
  const given = anthropic(['go', bash('pytest -v', passes)]);
  given.messages[2].content[0].is_error = true;
  expect(resultsOf((await user().compact(given)).body)[0]).toContain('rclm recall');
});

test('an option gives an unknown tool its kind', async () => {
  const call = tool('sh', passes, { line: 'pytest -v' });
  expect(await results([call])).toEqual([passes]);
  expect(await results([call], { tools: { sh: 'shell' } })).toEqual(await results([bash('pytest -v', passes)]));
  expect(await results([tool('q', rows(50))], { tools: { q: 'read' } })).toEqual([rows(50)]);
});

test.each([
  (output) => `Exit code: 0\nWall time: 2 seconds\nOutput:\n${output}`,
  (output) => `Chunk ID: 1a\nProcess exited with code 0\nOutput:\n${output}`,
  (output) => `${output}[exit status 0]`,
  (output) => `{"returncode": 0, "stdout": ${JSON.stringify(output)}}`,
  (output) => `{"stdout": ${JSON.stringify(output)}, "stderr": "", "returncode": 0, "seconds": 1.50}`,
])('the frame of %s stays around the reduced output', async (frame) => {
  const [text] = await results([bash('pytest -v', frame(passes))]);
  const [inner] = await results([bash('pytest -v', `exit code 0\n${passes}`)]);
  expect(inner.length).toBeLessThan(passes.length / 3);
  expect(text).toBe(frame(inner.replace('exit code 0\n', '')));
});

test("TOON is for uniform rows, and a command's says that it was JSON", async () => {
  const ragged = JSON.stringify(JSON.parse(rows(20)).map((row) => ({ ...row, [`only${row.id}`]: [[]] })));
  const texts = await results([tool('q', rows(20)), bash('./report', rows(20)), tool('q', ragged), tool('q', rows(2))]);
  expect(texts[0]).toMatch(/^\[20\]\{id,name,active\}:\n {2}0,customer 0,true\n/);
  expect(texts.slice(2)).toEqual([ragged, rows(2)]);
  expect(await results([bash('./report', rows(20))])).toEqual([`[JSON repacked as TOON]\n${texts[0]}`]);
});

test('without the toon step there is no TOON', async () => {
  expect((await results([tool('q', rows(250))], { steps: ['reduce'] }))[0]).toMatch(/^\[\{"id":0/);
});

test('with markers off nothing is left out or archived, unless a step is named', async () => {
  const who = user();
  const [folded, table] = await results([bash('pytest -v', passes), tool('q', rows(2000))], { markers: 'off' }, who);
  expect(folded.match(/PASSED/g)).toEqual(passes.match(/PASSED/g));
  expect(table).toContain('\n  1234,customer 1234,false\n');
  const [cut] = await results([bash('pytest -v', passes)], { markers: 'off', steps: ['reduce'] }, who);
  expect(cut).toContain('omitted');
  expect(folded + table + cut).not.toContain('recall');
  expect(who.archive.size).toBe(0);
});

test.each([
  [{ minMessages: 5 }, {}],
  [{ minRequestTokens: 1e6 }, {}],
  [{ minResultTokens: 1e6 }, {}],
  [{}, { settings: { mode: 'off' } }],
  [{}, { settings: { mode: 'observe' } }],
  [{}, { canSave: false }],
])('nothing changes with %j and %j', async (options, state) => {
  expect(await results([bash('pytest -v', passes)], options, user(state))).toEqual([passes]);
});

describe('pointers', () => {
  const read = bash('cat a.ts', source(80));
  const filler = [tool('docs', prose(60, 'a')), tool('docs', prose(60, 'b'))];

  test('a second read points at the first, and asking again gets the text', async () => {
    const who = user();
    const [first, second, third] = await results([read, read, read], {}, who);
    expect([first, third]).toEqual([read.output, read.output]);
    expect(second.length).toBeLessThan(400);
    expect(who.archive.get(pointerId(second))).toBe(read.output);
  });

  test('a result that is also cut has one note, which leads to the original', async () => {
    const who = user();
    const calls = [bash('./a.sh', prose(60)), bash('./b.sh', prose(900))];
    const [, text] = await results(calls, {}, who);
    expect(text).toMatch(/same as.*omitted/s);
    expect(text.match(/rclm recall/g)).toHaveLength(1);
    expect(who.archive.get(pointerId(text))).toBe(prose(900));
    expect(await results([calls[0], bash('./b.sh', text)], {}, who)).toEqual([prose(60), text]);
    expect(await results([bash('./b.sh', text)], {}, who)).toEqual(await results([calls[1]]));
  });

  test("one inside a host's frame gets its text back too", async () => {
    const who = user();
    const framed = { ...read, name: 'run_shell_command', output: `Output: ${read.output}\nProcess Group PGID: 7` };
    const [, pointer] = await results([framed, framed], {}, who);
    expect(pointer).toContain(': same as ');
    expect(await results([{ ...framed, output: pointer }], {}, who)).toEqual([framed.output]);
  });

  test('a summary alone leaves no earlier pointer dangling', async () => {
    const { options } = await mockEndpoint(() => 'It read a file.');
    const { compact } = user();
    const compacted = (await compact(openai(['go', read, ...filler, read]))).body;
    expect(resultsOf((await compact(compacted, { ...options, steps: ['summarize'] })).body).at(-1)).toBe(read.output);
  });

  test('there are none when the provider may clear earlier results', async () => {
    const body = { ...anthropic(['go', read, read]), context_management: { edits: [] } };
    expect((await user().compact(body)).body).toEqual(body);
  });

  test.each(['given', 'compacted'])('none points at text that a summary took from the %s history', async (form) => {
    const { options } = await mockEndpoint(() => 'It read a file.');
    const { compact } = user();
    const given = openai(['go', read, ...filler, read]);
    const compacted = (await compact(given)).body;
    expect(resultsOf(compacted).at(-1)).not.toBe(read.output);
    const { body } = await compact({ given, compacted }[form], { ...options, steps: ['reduce', 'summarize'] });
    expect(resultsOf(body)).toEqual([filler[1].output, read.output]);
  });
});

test.each(['cat .env', 'printenv', 'env | sort'])('%s is not archived for the sake of a pointer', async (command) => {
  const variables = Array.from({ length: 60 }, (_, at) => `KEY_${at}=secret${at * 7919}abcdefghijklmnop\n`).join('');
  const who = user();
  expect(await results(Array(2).fill(bash(command, variables)), {}, who)).toEqual([variables, variables]);
  expect(who.archive.size).toBe(0);
});
