import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { copyFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { serviceLog } from '../harness/inputs.mjs';
import { bareSpawn, fakeTool, rclm } from '../harness/programs.mjs';

const LINES = { '2,000 lines': 2000, '70,000 lines': 70_000, '700,000 lines': 700_000 };
const RUNS = { '10 runs kept': 10, '1,000 runs kept': 1000, '10,000 runs kept': 10_000 };

function archiveLog({ dir, env }, lines) {
  const log = serviceLog(lines);
  writeFileSync(join(dir, 'output'), log);
  fakeTool(dir, 'docker', 'cat output');
  execFileSync('rclm', ['run', '--', 'docker', 'logs', 'api'], { cwd: dir, env });
  return log.length;
}

/** One real run, and copies of its record beside other outputs. */
function archiveRuns(place, count) {
  archiveLog(place, 200);
  const folder = join(place.env.HOME, '.local/state/rclm/archive-v1');
  const record = readdirSync(folder).find((name) => name.endsWith('.json'));
  for (let run = 1; run < count; run++) {
    const digest = createHash('sha256').update(`${run}`).digest('hex');
    writeFileSync(join(folder, digest), `${run}`);
    copyFileSync(join(folder, record), join(folder, digest + record.slice(digest.length)));
  }
}

const recalling = (...flags) => ({
  name: ['recall', ...flags].join(' '),
  sizes: LINES,
  main: flags.length > 0 ? ['70,000 lines'] : [],
  prepare: (place) => ({ bytes: archiveLog(place, place.size), argv: rclm('recall', 'last', ...flags) }),
});

const withRuns = (name, trial) => ({
  name,
  sizes: RUNS,
  prepare(place) {
    archiveRuns(place, place.size);
    return trial;
  },
});

export default [
  recalling(),
  recalling('--grep', 'took=7ms'),
  withRuns('run, saving to the archive', {
    argv: rclm('run', '--', 'docker', 'logs', 'api'),
    baseline: bareSpawn('docker', 'logs', 'api'),
  }),
  withRuns('log', { argv: rclm('log') }),
  { name: 'mode', sizes: { none: 0 }, prepare: () => ({ argv: rclm('mode', 'on') }) },
  { name: 'purge', sizes: { 'nothing kept': 0 }, prepare: () => ({ argv: rclm('purge') }) },
];
