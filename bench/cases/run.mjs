import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pytestRun, serviceLog } from '../harness/inputs.mjs';
import { bareSpawn, fakeTool, RCLM, rclm, tokenjuice } from '../harness/programs.mjs';

const MIB = 1024 * 1024;
const isReduced = ({ stdout }) => / recall [0-9a-f]{12}/.test(stdout);

const wrapped = (...argv) => ({
  // As it is typed, through the few lines of bash that start Node.
  argv: [RCLM, 'run', '--', ...argv],
  peakArgv: rclm('run', '--', ...argv),
  baseline: bareSpawn(...argv),
  tokenjuice: tokenjuice('wrap', '--', ...argv),
});

function printing(dir, text, status, ...argv) {
  writeFileSync(join(dir, 'output'), text);
  fakeTool(dir, argv[0], `cat output; exit ${status}`);
  return { ...wrapped(...argv), bytes: text.length };
}

export default [
  {
    name: 'run, small output',
    sizes: { '1 line': 1 },
    main: ['1 line'],
    prepare: () => ({
      ...wrapped('echo', 'hello'),
      check: ({ stdout }) => stdout === 'hello\n',
      limits: { ratio: 1.4 },
    }),
  },
  {
    name: 'run, test run reduced',
    sizes: { '2,000 lines': 2000, '20,000 lines': 20_000, '200,000 lines': 200_000 },
    main: ['2,000 lines', '200,000 lines'],
    prepare: ({ size, dir }) => ({
      ...printing(dir, pytestRun(size), 1, 'pytest', '-v'),
      check: (result) => isReduced(result) && result.stdout.includes('assert 42 == 43'),
    }),
  },
  {
    name: 'run, log reduced',
    sizes: { '2,000 lines': 2000, '70,000 lines': 70_000, '700,000 lines': 700_000 },
    main: ['70,000 lines', '700,000 lines'],
    prepare: ({ size, dir }) => ({ ...printing(dir, serviceLog(size), 0, 'docker', 'logs', 'api'), check: isReduced }),
  },
  {
    name: 'run, short lines',
    sizes: { '63 MiB': 63 * MIB, '1 GB': 1e9 },
    main: ['63 MiB', '1 GB'],
    prepare({ size, dir }) {
      fakeTool(dir, 'report', `seq 1000000000 | head -c ${size}`);
      const check = (result) => (size < 64 * MIB ? isReduced(result) : result.stdoutBytes === size);
      return { ...wrapped('report'), bytes: size, check, limits: { peakMB: 250 } };
    },
  },
];
