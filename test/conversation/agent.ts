// An agent with a conversation in memory, and the kinds of call that it makes.
import { memoryConversation } from '../../src/conversation/in-memory.js';
import { findHost, habitsOfTool } from '../../src/hosts/all.js';
import { DEFAULT_SETTINGS } from '../../src/settings/settings.js';
import { shorten, witness } from '../../src/shorten.js';

export const NOTE = '[rclm shortened this; all of it: rclm recall 0123456789ab]\n';

const WORDS = 'amber birch cedar dune elm fern grove heath iris juniper kelp larch moss'.split(' ');
export const word = (n) => `${WORDS[n % 13]}${WORDS[Math.floor(n / 13) % 13]}${WORDS[Math.floor(n / 169) % 13]}`;

export const source = (count, name = 'value') =>
  Array.from({ length: count }, (_, at) => `const ${name}${at + 1} = compute('${word(at)}', options);`);
export const prose = (count) =>
  Array.from({ length: count }, (_, at) => `${word(at)} is reachable from ${word(at + 70)}`);
export const text = (lines) => lines.map((line) => `${line}\n`).join('');
export const numbered = (lines, first = 1) =>
  text(lines.map((line, at) => `${String(first + at).padStart(6)}\t${line}`));

/** Line numbers stay as the tool printed them, unless `thins` is set. */
export function createAgent({ settings = {}, options = {}, thins = false, ...rest } = {}) {
  const disabled = [...(settings.disabled ?? []), ...(thins ? [] : ['line-numbers'])];
  const surroundings = {
    settings: { ...DEFAULT_SETTINGS, ...settings, disabled },
    store: { save: () => '0123456789ab' },
    conversation: memoryConversation(options),
    ...rest,
  };
  const deliver = (call, output) =>
    shorten(
      { ...call, host: findHost(call.agent), habits: habitsOfTool(call.tool) },
      Buffer.from(output),
      surroundings,
    );
  const call = (call, output) => deliver(call, output).shown.toString();
  return {
    deliver,
    call,
    witness: (call, output) => witness(call, Buffer.from(output), surroundings),
    run: (command, output, more = {}) => call({ kind: 'shell', command, exit: 0, ...more }, output),
    read: (path, lines, first = 1) =>
      call({ kind: 'read', tool: 'Read', input: { file_path: path, offset: first } }, numbered(lines, first)),
    edit: (path) => call({ kind: 'edit', tool: 'Edit', input: { file_path: path } }, 'Done.'),
    compact: () => surroundings.conversation.reset(),
  };
}
