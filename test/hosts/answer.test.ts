import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { findHost, HOST_NAMES } from '../../src/hosts/all.js';
import { answerHook } from '../../src/hosts/answer.js';
import { createSandbox } from '../support/sandbox.js';
import { OUTPUT, payloadsOf } from './support.js';

const pathsIn = (value, path = []) =>
  value && typeof value === 'object'
    ? Object.keys(value).flatMap((key) => [[...path, key], ...pathsIn(value[key], [...path, key])])
    : [];

function withValue(payload, path, value) {
  const copy = structuredClone(payload);
  path.slice(0, -1).reduce((inner, key) => inner[key], copy)[path.at(-1)] = value;
  return copy;
}

it.each(HOST_NAMES)('%s leaves the call alone for what is not a payload', async (host) => {
  const hook = { host: findHost(host), env: createSandbox().env, launcher: 'rclm' };
  const deep = '['.repeat(100_000) + ']'.repeat(100_000);
  const junk = fc.oneof(fc.string({ unit: 'binary' }), fc.json());
  const unchanged = { cursor: '{}', antigravity: '{"decision":"ask"}' }[host] ?? '';
  await fc.assert(
    fc.asyncProperty(junk, async (text) => (await answerHook(() => JSON.parse(text), hook)) === unchanged),
    { seed: 4, numRuns: 100, examples: [[''], [deep]] },
  );
});

it.each(['claude', 'codex', 'gemini', 'pi', 'opencode', 'copilot'])(
  '%s never loses an error to a damaged payload',
  async (host) => {
    const box = createSandbox();
    mkdirSync(join(box.home, '.gemini/tmp/project'), { recursive: true });
    const hook = { host: findHost(host), event: 'postToolUse', env: box.env, launcher: 'rclm' };
    const damaged = fc
      .constantFrom(...Object.values(payloadsOf(host, box.root)))
      .chain((payload) =>
        fc.tuple(
          fc.constant(payload),
          fc.constantFrom(...pathsIn(payload)),
          fc.option(fc.jsonValue({ maxDepth: 1 }), { nil: undefined }),
        ),
      );
    await fc.assert(
      fc.asyncProperty(damaged, async ([payload, path, value]) => {
        const text = JSON.stringify(withValue(payload, path, value));
        const reply = await answerHook(() => JSON.parse(text), hook);
        expect(reply).not.toMatch(/\[object |undefined|NaN/);
        const replacesRun = text.includes(JSON.stringify(OUTPUT).slice(1, -1)) && reply.includes('[rclm shortened');
        if (replacesRun) expect(reply).toMatch(/KeyError: 'babab'|same as/);
      }),
      { seed: 4, numRuns: 150 },
    );
  },
);
