// The records are synthetic, in the form that Codex 0.177.4 writes.
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { proofFrom } from '../../../src/hosts/codex/rollout/proof.js';
import { route } from '../../../src/hosts/codex/route.js';
import { createSandbox } from '../../support/sandbox.js';

/** It began on 2 January 2027 at 14:25 UTC, which east of UTC+9 is the next day. */
const THREAD = '01a2d6ca-c9db-7ff2-8163-c18929d3a642';

const item = (payload) => ({ type: 'response_item', payload, metadata: { fallback_token_limit_override: 12_000 } });
const call = (call_id, input, name = 'exec_command') =>
  item({ type: 'function_call', call_id, name, arguments: JSON.stringify(input) });
const script = (call_id, input) => item({ type: 'custom_tool_call', call_id, name: 'exec', input });
const result = (call_id, output) => item({ type: 'function_call_output', call_id, output });
const ran = (id, line, aggregated_output) => ({
  type: 'event_msg',
  payload: {
    type: 'item_completed',
    item: { type: 'CommandExecution', id, command: ['/bin/bash', '-lc', line], aggregated_output, exit_code: 0 },
  },
});
const read = (id, output, sent = output) => [call(id, { cmd: 'cat a' }), ran(id, 'cat a', output), result(id, sent)];

const RUN = "const r = await tools.exec_command({ cmd: 'make', yield_time_ms: 1000 });";
const PRINTS = `${RUN} text(r.output)`;
const PARSES = `${RUN} text(r.output.length)`;

function rollout(...records) {
  const box = createSandbox();
  const path = join(box.home, `.codex/sessions/2027/01/03/rollout-2027-01-03T00-25-43-${THREAD}.jsonl`);
  const add = (...more) => appendFileSync(path, more.map((record) => `${JSON.stringify(record)}\n`).join(''));
  box.write(path, '');
  add(...records);
  const env = { HOME: box.home, TMPDIR: box.tmp, CODEX_THREAD_ID: THREAD };
  return {
    path,
    add,
    reading: (id, line = 'make') => route({ script: line, env: { ...env, CODEX_TOOL_CALL_ID: id } }),
  };
}

describe('who reads', () => {
  it("is the model for its own call, under that call's limits", () => {
    const { reading } = rollout(call('a', { cmd: 'make', max_output_tokens: 500, yield_time_ms: 2000 }));
    expect(reading('a')).toMatchObject({ reader: 'model', cap: { success: 2000 }, session: `codex:${THREAD}` });
    expect(reading('a').showBy - performance.timeOrigin).toBeCloseTo(1750);
  });

  it("goes by Codex's limit where the call asks for more", () => {
    const lowered = { ...result('a', ''), metadata: { fallback_token_limit_override: 2400 } };
    const asked = call('b', { cmd: 'make', max_output_tokens: 50_000 });
    expect(rollout(asked).reading('b').cap.success).toBe(40_000);
    expect(rollout(lowered, asked).reading('b').cap.success).toBe(8000);
  });

  it('is a program for another line, another call, or a call that has ended', () => {
    const { reading, add } = rollout(call('a', { cmd: 'make' }));
    expect([reading('a', 'make inner'), reading('b')]).toEqual([undefined, undefined]);
    add(result('a', ''));
    expect(reading('a')).toBeUndefined();
  });

  it('is the model only for a script that prints, however long the script is', () => {
    expect(rollout(script('a', `${PRINTS} // ${'x'.repeat(300_000)}`)).reading('exec-1')).toBeDefined();
    expect(rollout(script('a', PARSES)).reading('exec-1')).toBeUndefined();
  });

  it('is a program while an earlier script that reads is still running', () => {
    const { reading, add } = rollout(
      script('a', PARSES),
      result('a', 'Script running with cell ID 6\n'),
      script('b', PRINTS),
    );
    expect(reading('exec-1')).toBeUndefined();
    add(call('c', { cell_id: '6' }, 'wait'), result('c', 'Script completed\n'));
    expect(reading('exec-1')).toBeDefined();
  });

  it('is decided again after the wait, by the script that polls', () => {
    const { reading, add } = rollout(script('a', PRINTS));
    const { isStillReading, showBy } = reading('exec-1');
    const poll = (id, session, rest) =>
      script(id, `const r = await tools.write_stdin({ session_id: ${session} }); ${rest}`);
    const now = vi.spyOn(Date, 'now').mockReturnValue(showBy - 1);
    const answers = [isStillReading()];
    now.mockReturnValue(showBy + 1000);
    const steps = [
      [result('a', 'session 4711')],
      [poll('b', 99, 'text(r)')],
      [result('b', ''), poll('c', 4711, 'text(r.output.length)')],
      [result('c', ''), poll('d', 4711, 'text(r)')],
    ];
    for (const step of steps) {
      add(...step);
      answers.push(isStillReading());
    }
    now.mockRestore();
    expect(answers).toEqual([true, false, false, false, true]);
  });
});

describe('what the model was given', () => {
  const NEXT = call('next', { cmd: 'make' });
  const textsOf = ({ results }) => results.map(({ text }) => text);
  const given = (...records) => proofFrom(rollout(...records, NEXT).path)(undefined);

  it('is each result once, though a record is half written', () => {
    const { path, add } = rollout(...read('a', 'one\n'), call('b', { cmd: 'cat a' }));
    const first = proofFrom(path)(undefined);
    expect(first).toMatchObject({
      restarts: true,
      results: [{ call: { kind: 'shell', command: 'cat a' }, text: 'one\n' }],
    });
    add(...read('b', 'two\n').slice(1), NEXT);
    appendFileSync(path, '{"type":"resp');
    const second = proofFrom(path)(first.bookmark);
    expect([second.restarts, textsOf(second)]).toEqual([false, ['two\n']]);
    expect(proofFrom(path)(second.bookmark).results).toEqual([]);
  });

  it.each([{ type: 'compacted' }, { type: 'event_msg', payload: { type: 'thread_rolled_back' } }])(
    'starts again after %j',
    (record) => {
      const { path, add } = rollout(...read('a', 'one\n'));
      const { bookmark } = proofFrom(path)(undefined);
      add(...read('b', 'two\n'), record, ...read('c', 'three\n'), NEXT);
      const after = proofFrom(path)(bookmark);
      expect([after.restarts, textsOf(after)]).toEqual([true, ['three\n']]);
      expect(proofFrom(path)(after.bookmark).restarts).toBe(false);
    },
  );

  it('is nothing of a result that was cut, before it was recorded or after', () => {
    const long = 'line\n'.repeat(10_000);
    expect(textsOf(given(...read('a', 'one\ntwo\n', 'one…1 tokens truncated…'), ...read('b', long)))).toEqual(['', '']);
  });

  it('is what a script printed, plainly or in JSON', () => {
    const outputs = ['plain\n', 'in "JSON"\n', 'kept to itself\n'];
    const printed = [`label\n${outputs[0]}`, JSON.stringify({ output: outputs[1] })].map((text) => ({ text }));
    const runs = outputs.map((output, at) => ran(`exec-${at}`, 'cat a', output));
    expect(textsOf(given(script('a', ''), ...runs, result('a', printed)))).toEqual([outputs[0], outputs[1], '']);
  });

  it('includes the patches that were applied', () => {
    const patch = (id, input, output) => [
      item({ type: 'custom_tool_call', call_id: id, name: 'apply_patch', input }),
      result(id, output),
    ];
    const { results } = given(
      ...patch('a', 'applied', 'Exit code: 0\nOutput:\nSuccess. Updated'),
      ...patch('b', 'refused', 'verification failed'),
      ...[script('c', 'await tools.apply_patch("scripted")'), result('c', 'Script completed')],
      ...[script('d', 'await tools.apply_patch("thrown")'), result('d', 'Script failed')],
    );
    expect(results.map(({ call: { kind, input } }) => [kind, input])).toEqual([
      ['edit', 'applied'],
      ['edit', 'scripted'],
    ]);
  });
});
