// Sends recorded transcripts through the proxy a turn at a time, each result in its host's frame, and compares the
// tokens removed with those that `rclm reduce --jsonl` removes from the bare outputs.
// usage: node bench/proxy-corpus.mjs CORPUS.jsonl.gz [N]    With N, only every Nth transcript is sent.
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { growingHistory, post, startProxy, startRclm } from './harness/proxy.mjs';

const [corpus, every = 1] = process.argv.slice(2);
if (!corpus) throw new Error('usage: node bench/proxy-corpus.mjs CORPUS.jsonl.gz');
const tokens = (text) => countTokens(text, { disallowedSpecial: new Set() });

const USER_AGENTS = {
  claude: 'claude-cli/2',
  codex: 'codex_exec/0',
  gemini: 'GeminiCLI/0',
  opencode: 'opencode/1',
  pi: 'pi/1',
};
const SHELL_FRAMES = {
  claude: ({ output, exit }) => (exit ? `Exit code ${exit}\n${output}` : output),
  codex: ({ output, exit }) =>
    `Wall time: 1 seconds\n${exit === null ? 'Running' : `Process exited with code ${exit}`}\nOutput:\n${output}`,
  gemini: ({ output, exit }) => `Output: ${output}${exit ? `\nExit Code: ${exit}` : ''}`,
  pi: ({ output, exit }) => (exit ? `${output}\n\nCommand exited with code ${exit}` : output),
  'mini-swe': ({ output, exit }) => `<returncode>${exit ?? -1}</returncode>\n<output>\n${output}</output>`,
};

const proxy = await startProxy();
const reducer = startRclm('reduce', '--jsonl');
async function reduce(request) {
  reducer.child.stdin.write(`${JSON.stringify(request)}\n`);
  return JSON.parse(await reducer.nextLine()).output;
}

/** The last result of the latest request. */
function lastSent() {
  const body = proxy.heard();
  return JSON.parse(body.subarray(body.lastIndexOf('{"type":"tool_result"'), -']}]}'.length)).content;
}

const totals = {};
for (const [index, line] of gunzipSync(readFileSync(corpus)).toString().trimEnd().split('\n').entries()) {
  if (index % every !== 0) continue;
  const { agent, calls } = JSON.parse(line);
  const session = `s${index}`;
  let extend = growingHistory(session);
  for (const [at, call] of calls.entries()) {
    const { kind, tool, command, input, output, exit } = call;
    const reduced = await reduce({ session, agent, kind, tool, command, input, output, exit });
    if (kind === 'compaction') {
      extend = growingHistory(`${session}c${at}`);
      continue;
    }
    const content = (kind === 'shell' && SHELL_FRAMES[agent]?.(call)) || output;
    const body = extend({ tool, input: input ?? { command }, content, failed: agent === 'claude' && exit > 0 });
    await post(proxy.base, body, { 'user-agent': USER_AGENTS[agent] ?? 'other' });
    const sent = lastSent();
    const raw = tokens(output);
    const figures = {
      raw,
      reduce: reduced === output ? 0 : raw - tokens(reduced),
      proxy: sent === content ? 0 : tokens(content) - tokens(sent),
    };
    for (const name of ['all', agent, `${agent} ${kind}`]) {
      totals[name] ??= { raw: 0, reduce: 0, proxy: 0 };
      for (const key of Object.keys(figures)) totals[name][key] += figures[key];
    }
  }
}

const percent = (part, whole) => Number(((100 * part) / whole).toFixed(1));
const rows = Object.entries(totals).filter(([name, { raw }]) => !name.includes(' ') || raw > totals.all.raw / 100);
console.table(
  Object.fromEntries(
    rows.map(([name, { raw, reduce, proxy }]) => [
      name,
      { tokens: raw, 'reduce %': percent(reduce, raw), 'proxy %': percent(proxy, raw) },
    ]),
  ),
);
process.exit();
