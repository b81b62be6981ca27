import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { parse } from 'yaml';
import { stateFolder } from '../../src/folders.js';
import { loadProxiedHosts } from '../../src/hosts/proxy/load.js';
import { reduce } from '../../src/library/reduce.js';
import { formsFolder } from '../../src/proxy/forms.js';
import { openRewriter } from '../../src/proxy/rewrite.js';
import { summarise } from '../../src/report/stats/summarise.js';
import { readDays } from '../../src/stats/journal.js';
import { readRequest } from '../../src/wire/read.js';
import { anthropic, bash, fixture, openai, rows, source, tool } from '../compact/bodies.js';

// The usual one names the built program.
vi.mock('../../src/archive/recall-command.js', () => ({ recallCommandFor: () => 'rclm recall' }));

const hosts = await loadProxiedHosts();
const root = mkdtempSync(join(tmpdir(), 'rclm-proxy-test-'));
afterAll(() => rmSync(root, { recursive: true, force: true }));

const passes = fixture('pytest/pass-verbose');
const run = bash('pytest -v', passes);
const read = bash('cat a.ts', source(80));
const textsOf = (body) => readRequest(body).messages.flatMap(({ results }) => results.map(({ text }) => text));

/** One user's proxy. `restart` forgets all that is not on disk. */
function proxy(options = {}) {
  const home = mkdtempSync(join(root, 'home-'));
  const env = { RCLM_HOME: home, TMPDIR: home };
  const open = (more = {}) => openRewriter({ env, hosts, markers: true, onlyAgents: false, ...options, ...more });
  let rewrite = open();
  const bytes = (text, name = '') => {
    const host = hosts.find((one) => one.name === name);
    return rewrite(Buffer.from(text), host)?.toString() ?? text;
  };
  const send = (body, name?) => textsOf(JSON.parse(bytes(JSON.stringify(body), name)));
  /** Sends the request of each turn, and gives the results of the last. */
  const converse = (calls) => calls.map((_call, at) => send(anthropic(['go', ...calls.slice(0, at + 1)]))).at(-1);
  const restart = (more?) => {
    rewrite = open(more);
  };
  return { env, bytes, send, converse, restart };
}

test('only the text of a result changes', () => {
  const { bytes } = proxy();
  const json = (
    text,
  ) => `{ "seed":12345678901234567890, "t": 1.0, "messages": [{"role":"user","content":"caf\\u00e9 ☃"},
    {"role":"assistant","tool_calls":[{"id":"a","function":{"name":"bash","arguments":"{\\"command\\":\\"pytest -v\\"}"}}]},
    {"role":"tool","content":${JSON.stringify(text)},"tool_call_id":"a"} ] }`;
  const sent = bytes(json(passes.replace(' passed', ' passed ☃')));
  const [text] = textsOf(JSON.parse(sent));
  expect(text).toMatch(/☃.*rclm recall/s);
  expect(sent).toBe(json(text));
});

test('whatever happens between two requests, each starts with the results of the one before', () => {
  const calls = fc.constantFrom(run, read, bash('cat a.ts', source(90)), tool('query', rows(300)), bash('ls', 'a'));
  const events = fc.constantFrom(
    '',
    '',
    'restart',
    'no markers',
    'expiry',
    'retry',
    'off',
    'observe',
    'lossless',
    'on',
  );
  const check = (steps) => {
    const { env, send, restart } = proxy();
    let before = [];
    for (const [at, [, event]] of steps.entries()) {
      const body = anthropic(['go', ...steps.slice(0, at + 1).map(([call]) => call)]);
      const sent = send(body);
      expect(sent.slice(0, -1)).toEqual(before);
      if (event === 'expiry') rmSync(join(stateFolder(env), 'archive-v1'), { recursive: true, force: true });
      if (/^(?:off|observe|lossless|on)$/.test(event)) env.RCLM_MODE = event;
      if (event !== '' && event !== 'retry') restart({ markers: event !== 'no markers' });
      if (event !== '') expect(send(body)).toEqual(sent);
      before = sent;
    }
  };
  fc.assert(fc.property(fc.array(fc.tuple(calls, events), { minLength: 4, maxLength: 8 }), check), {
    seed: 1,
    numRuns: 25,
  });
});

test('a body that starts like the one before gets the same bytes as one that is read whole', () => {
  const { bytes, restart } = proxy();
  const calls = [
    run,
    bash('cat é.ts', `// é\n${source(80)}`),
    [read, tool('query', rows(300))],
    'more',
    read,
    run,
    read,
  ];
  const bodies = calls.map((_call, at) => openai(['go ☃', ...calls.slice(0, at + 1)]));
  // A result for a call that stands far back.
  const late = { role: 'tool', tool_call_id: 'call_1_0', content: `${passes}\n` };
  bodies.push({ ...bodies.at(-1), messages: [...bodies.at(-1).messages, late] });
  const texts = bodies.map((body) => JSON.stringify({ ...body, stream: true }, null, 1));
  const sent = texts.map((text) => bytes(text));
  expect(textsOf(JSON.parse(sent.at(-1))).at(-1)).toContain('rclm recall');
  for (const [at, text] of texts.entries()) {
    restart();
    expect(bytes(text)).toBe(sent[at]);
  }
});

test('a result that was answered before the proxy met it stays raw, and can be pointed at', () => {
  const { send } = proxy();
  const [first, second, third] = send(anthropic(['go', run, read, read]));
  expect([first, second]).toEqual([passes, read.output]);
  expect(third).toContain(': same as ');
  expect(send(anthropic(['go', run]))).toEqual([passes]);
});

test('after a restart, a new result points back and asking again gets the text', () => {
  const { converse, send, restart } = proxy();
  converse([read]);
  restart();
  expect(send(anthropic(['go', read, read]))[1]).toContain(': same as ');
  restart();
  expect(send(anthropic(['go', read, read, read]))[2]).toBe(read.output);
});

test.each([
  ['rewrites', (messages) => Object.assign(messages[2].content[0], { content: '[cleared]' })],
  ['drops', (messages) => messages.splice(1, 2)],
])('when the host %s earlier text, no pointer to it remains and other forms do', (_name, change) => {
  const { converse, send } = proxy();
  const before = converse([read, run, read]);
  expect(before[2]).toContain(': same as ');
  const body = anthropic(['go', read, run, read, 'and now?']);
  change(body.messages);
  expect(send(body).slice(-2)).toEqual([before[1], read.output]);
});

test('a command with no output still counts as a call', () => {
  const write = bash(`cat > a.ts <<'END'\n${source(80)}END`, 'Exit code: 0\n');
  expect(proxy().converse([write, read])[1]).toContain('same as you wrote');
});

test('conversations that number their calls alike do not share forms', () => {
  const { converse, send } = proxy();
  converse([run]);
  expect(send(anthropic(['another task', run, 'thanks']))).toEqual([passes]);
});

test("nothing points across a provider's compaction, or where the provider may clear results", () => {
  const body = anthropic(['go', read, read]);
  const clearing = { ...body, context_management: { edits: [{ type: 'clear_tool_uses_20250919' }] } };
  expect(proxy().send(clearing)[1]).toBe(read.output);
  const { converse, send } = proxy();
  converse([read]);
  body.messages[3].content.unshift({ type: 'compaction', content: 'So far.' });
  expect(send(body)[1]).toBe(read.output);
});

test('stored forms are private, hold no readable text, and are marked as used', () => {
  const { env, converse, restart } = proxy();
  const [text] = converse([run]);
  const [path, ...others] = readdirSync(formsFolder(env)).map((name) => join(formsFolder(env), name));
  expect(others).toEqual([]);
  expect(text).toContain('passed');
  expect(readFileSync(path, 'latin1')).not.toContain('passed');
  expect(statSync(path).mode & 0o077).toBe(0);
  utimesSync(path, 1, 1);
  restart();
  converse([run]);
  expect(statSync(path).mtimeMs).toBeGreaterThan(1e12);
});

test('a form that cannot be stored is not sent, now or later, and saves nothing in the statistics', () => {
  const { env, converse } = proxy();
  mkdirSync(stateFolder(env));
  writeFileSync(formsFolder(env), '');
  expect(converse([run])).toEqual([passes]);
  expect(summarise(readDays(env), 1).total).toMatchObject({ calls: 1, savedTokens: 0 });
  rmSync(formsFolder(env));
  const [first, second] = converse([run, bash('pytest -v tests', passes)]);
  expect(first).toBe(passes);
  expect(second).toContain('rclm recall');
});

test('a message that cannot be read stops new forms, not stored ones', () => {
  const { converse, send } = proxy();
  const before = converse([run]);
  const body = anthropic(['go', run, bash('pytest -v tests', passes)]);
  body.messages.splice(3, 0, { role: 'narrator' });
  expect(send(body)).toEqual([...before, passes]);
});

test('each result counts once in the statistics', () => {
  const { env, converse } = proxy();
  converse([run, read, read]);
  converse([run, read, read]);
  const { total } = summarise(readDays(env), 1);
  expect(total.calls).toBe(3);
  expect(total.savedTokens).toBeGreaterThan(1000);
});

test('without markers nothing is left out or archived', () => {
  const { env, converse } = proxy({ markers: false });
  const [folded, , again] = converse([run, read, read]);
  expect(folded.length).toBeLessThan(passes.length);
  expect(folded.match(/PASSED/g)).toEqual(passes.match(/PASSED/g));
  expect(again).toBe(read.output);
  expect(readdirSync(stateFolder(env))).not.toContain('archive-v1');
});

test("a request with no coding agent's tools is left alone, but for its stored forms", () => {
  const { send } = proxy({ onlyAgents: true });
  const body = (name) => ({ ...anthropic(['go', run]), tools: name && [{ name }] });
  expect(send(body('search'))).toEqual([passes]);
  const shortened = send(body('Bash'));
  expect(shortened[0]).toContain('rclm recall');
  expect(send(body(undefined))).toEqual(shortened);
});

test('nothing that rclm has shortened is shortened again', () => {
  const { env, send } = proxy();
  const cases = readdirSync('fixtures', { recursive: true }).filter((path) => path.endsWith('case.yaml'));
  expect(cases.length).toBeGreaterThan(50);
  for (const path of cases) {
    const { command, exit } = parse(readFileSync(join('fixtures', path), 'utf8'));
    const output = fixture(join(path, '..'));
    const { text } = reduce({ command, exit, output }, { env });
    if (text !== output) expect(send(openai([path, bash(command, text)])), path).toEqual([text]);
  }
}, 60_000);

describe("a host's frame stays around the shortened output", () => {
  const json = JSON.stringify;
  const script = { name: 'exec', input: `text(await tools.exec_command({cmd: 'pytest -v'}))` };
  const reminder = '\n\n<system-reminder>\nThe user says: stop.\n</system-reminder>';
  test.each([
    ['claude', { name: 'Bash' }, (text) => text.trimEnd() + reminder],
    [
      'codex',
      { name: 'exec_command' },
      (text) => `Chunk ID: 1\nWall time: 1 s\nProcess exited with code 0\nOutput:\n${text}`,
    ],
    ['codex', script, (text) => `{"chunk_id":"1","exit_code":0,"output":${json(text)}}`],
    ['gemini', { name: 'run_shell_command' }, (text) => `<untrusted_context>\nOutput: ${text}</untrusted_context>`],
    ['copilot', {}, (text) => `${text}<shellId: 0 completed with exit code 0>`],
    ['pi', {}, (text) => text],
    ['mini-swe', {}, (text) => `{\n  "returncode": 0,\n  "output": ${json(text)}\n}`],
    ['mini-swe', {}, (text) => `<returncode>0</returncode>\n<output>\n${text}</output>`],
  ])('%s %j', (host, call, frame) => {
    const { env, send } = proxy();
    const output = frame(passes);
    const printed = host === 'claude' || host === 'gemini' || host === 'copilot' ? passes.trimEnd() : passes;
    const { text } = reduce({ command: 'pytest -v', exit: 0, output: printed }, { env });
    expect(send(anthropic(['go', { ...run, ...call, output }]), host)).toEqual([frame(text)]);
  });
});
