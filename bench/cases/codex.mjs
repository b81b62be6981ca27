// A command under Codex's default install, from the shell's start to its end. The rollout grows with each round.
import { appendFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { pytestRun } from '../harness/inputs.mjs';
import { bareStart, install } from '../harness/programs.mjs';

const THREAD = '00000000-0000-7000-8000-000000000000';
const LINE = 'echo done';

const MODES = {
  direct: {
    id: 'call',
    call: { type: 'function_call', name: 'exec_command', arguments: JSON.stringify({ cmd: LINE }) },
  },
  code: {
    id: 'exec-1',
    call: { type: 'custom_tool_call', name: 'exec', input: `text(await tools.exec_command({ cmd: '${LINE}' }))` },
  },
};

/** Ends the last call with a result of 20 lines, and starts the next. */
function step({ id, call }) {
  const output = pytestRun(20);
  const item = { type: 'CommandExecution', id, command: ['bash', '-lc', 'pytest'], aggregated_output: output };
  const metadata = { fallback_token_limit_override: 12_000 };
  const records = [
    { type: 'event_msg', payload: { type: 'item_completed', item } },
    { type: 'response_item', payload: { type: 'function_call_output', call_id: 'call', output }, metadata },
    { type: 'response_item', payload: { ...call, call_id: 'call' } },
  ];
  return records.map((record) => `${JSON.stringify(record)}\n`).join('');
}

/** Codex gives each command a process group of its own. */
const started = (variables) => ['bash', '-c', `set -m; ${variables} bash -c '${LINE}' </dev/null & wait`];

export default Object.entries(MODES).map(([name, mode]) => ({
  name: `codex, ${name} mode`,
  sizes: { '10 earlier calls': 10, '10,000 earlier calls': 10_000 },
  prepare({ size, ...place }) {
    const startup = join(install('codex', place), 'rclm-startup/codex/bash-env');
    const day = join(place.env.HOME, '.codex/sessions/1970/01/01');
    const add = (text) => appendFileSync(join(day, `rollout-${THREAD}.jsonl`), text);
    mkdirSync(day, { recursive: true });
    add(step(mode).repeat(size));
    return {
      argv: started(`BASH_ENV=${startup} CODEX_THREAD_ID=${THREAD} CODEX_TOOL_CALL_ID=${mode.id}`),
      plain: started(''),
      baseline: bareStart(),
      input() {
        add(step(mode));
        return '';
      },
    };
  },
}));
