// Each real host through `rclm proxy`, with no hook installed, against a model that rejects a changed history.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { driver as kimi } from './agents/kimi.js';
import { driver as qwen } from './agents/qwen.js';
import { MINI } from './download-mini.js';
import { DRIVERS, PORT, PROMPT } from './drivers.js';
import { openStage } from './stage.js';

const ORIGIN = `http://127.0.0.1:${PORT}`;
const FILE = Array.from({ length: 120 }, (_, at) => `export const value${at} = compute('entry ${at}');\n`).join('');
const MIDDLE = 'value60 =';

const claude = ['claude', '-p', PROMPT, '--allowedTools', 'Bash'];
const gemini = ['gemini', '-m', 'gemini-2.5-pro', '--yolo', '-p', PROMPT];
const copilot = ['copilot', '--allow-all', '-p', PROMPT];
const codex = {
  argv: ['codex', 'exec', '-s', 'workspace-write', PROMPT],
  resume: ['codex', 'exec', '-s', 'workspace-write', 'resume', '--last', PROMPT],
};
const claims = { 'https://api.openai.com/auth': { chatgpt_plan_type: 'plus', chatgpt_account_id: 'dummy' }, exp: 4e9 };
const token = `e30.${Buffer.from(JSON.stringify(claims)).toString('base64url')}.ZHVtbXk`;
const opencodeConfig = '.config/opencode/opencode.json';

const AGENTS = {
  claude: { ...DRIVERS.claude, argv: claude, resume: [...claude, '-c'] },
  'claude with its endpoint in its settings': {
    ...DRIVERS.claude,
    env: { ...DRIVERS.claude.env, ANTHROPIC_BASE_URL: `${ORIGIN}/unused` },
    files: { '.claude/settings.json': { env: { ANTHROPIC_BASE_URL: ORIGIN } } },
    argv: claude,
    resume: [...claude, '-c'],
  },
  codex: { ...DRIVERS.codex, ...codex },
  'codex in code mode': { ...DRIVERS['codex in code mode'], ...codex },
  'codex with a ChatGPT login, which tries a WebSocket and sends zstd': {
    ...DRIVERS.codex,
    ...codex,
    files: {
      '.codex/config.toml': `model = "gpt-5.5"\nopenai_base_url = "${ORIGIN}/v1"\nchatgpt_base_url = "${ORIGIN}/account"\n`,
      '.codex/auth.json': {
        auth_mode: 'chatgpt',
        tokens: { id_token: token, access_token: token, refresh_token: 'dummy', account_id: 'dummy' },
        last_refresh: new Date().toISOString(),
      },
    },
  },
  gemini: {
    ...DRIVERS.gemini,
    files: { '.gemini/settings.json': { security: { auth: { selectedType: 'gemini-api-key' } } } },
    argv: gemini,
    resume: [...gemini, '--resume', 'latest'],
  },
  opencode: {
    ...DRIVERS.opencode,
    files: { [opencodeConfig]: { ...DRIVERS.opencode.files[opencodeConfig], mcp: {}, permission: 'allow' } },
    resume: ['opencode', 'run', '--continue', PROMPT],
  },
  pi: { ...DRIVERS.pi, resume: [...DRIVERS.pi.argv, '--continue'] },
  copilot: { ...DRIVERS.copilot, argv: copilot, resume: [...copilot, '--continue'] },
  qwen,
  kimi,
  'mini-swe-agent': {
    env: {
      OPENAI_API_BASE: `${ORIGIN}/v1`,
      OPENAI_API_KEY: 'dummy',
      MSWEA_CONFIGURED: 'true',
      MSWEA_COST_TRACKING: 'ignore_errors',
      LITELLM_LOCAL_MODEL_COST_MAP: 'True',
    },
    files: {},
    argv: [MINI, '--model', 'openai/m', '--yolo', '--exit-immediately', '--task', PROMPT],
    shell: (command) => ({ tool: 'bash', args: { command } }),
    lastCommand: 'echo COMPLETE_TASK_AND_SUBMIT_FINAL_OUTPUT',
  },
};

describe.each(Object.entries(AGENTS))('%s', (_name, driver) => {
  const { shell, lastCommand, resume } = driver;
  const step = (name, call, more = {}) => ({ name, ...call, ...more });
  let stage: ReturnType<typeof openStage>;
  let first: ReturnType<typeof stage.converse>;
  const through = (argv, flags = '') => ['sh', '-c', `exec ${stage.rclm} proxy ${flags} -- "$@"`, 'sh', ...argv];
  const configuration = () => Object.keys(driver.files).filter((path) => /(?:settings|config|models)\./.test(path));
  const contents = () => configuration().map((path) => readFileSync(join(stage.home, path), 'utf8'));

  beforeAll(() => {
    stage = openStage(driver);
    const file = join(stage.project, 'values.js');
    stage.write(file, FILE);
    // Copilot CLI has a reducer of its own for a line that starts with pytest, and keeps 20 kB or more to itself.
    stage.write(join(stage.project, 'Makefile'), 'test:\n\t@pytest 2 | sed 30,150d\n');
    const read = driver.read?.(file) ?? shell('cat values.js');
    const steps = [
      step('failing', shell(driver.compactsTestRuns ? 'make test' : 'pytest 2')),
      step('recalled', shell('RECALL --lines 1-20'), { recalls: 'failing' }),
      step('firstRead', read),
      step('secondRead', shell('cat values.js')),
      ...(lastCommand ? [step('last', shell(lastCommand))] : []),
    ];
    first = stage.converse(steps, { argv: through(driver.argv), growsFrom: [] });
  });
  afterAll(() => stage.remove());

  it('gets a failing run to the model shortened, with its errors', () => {
    expect(first.results.failing).toMatch(/KeyError: 'babab'.*KeyError: 'babac'.*2 failed, 300 passed/s);
    expect(first.results.failing).toContain('[rclm shortened this');
    expect(first.results.failing.length).toBeLessThan(4000);
  });

  it('recalls as the note says', () => {
    expect(first.results.recalled).toContain('test_case_5 PASSED');
  });

  it('points back at a file that was read before', () => {
    expect(first.results.firstRead).toContain(MIDDLE);
    expect(first.results.secondRead).not.toContain(MIDDLE);
  });

  it("starts each request with the previous one's messages", () => {
    expect(first.rejected).toEqual([]);
  });

  it.skipIf(!resume)('does so after a restart with other settings too, and changes no configuration', () => {
    const before = contents();
    const options = { argv: through(resume, '--markers off'), growsFrom: first.accepted };
    const { rejected, results, accepted } = stage.converse([step('later', shell('echo resumed'))], options);
    expect(rejected).toEqual([]);
    expect(results.later).toContain('resumed');
    expect(JSON.stringify(accepted.at(-1))).toContain('[rclm shortened this');
    expect(contents()).toEqual(before);
  });

  it.runIf(driver === AGENTS.pi)('is rejected when it is resumed without the proxy', () => {
    expect(stage.converse([], { argv: resume, growsFrom: first.accepted }).rejected).not.toEqual([]);
  });
});
