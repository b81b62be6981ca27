// What an installed route adds to a command that takes 100 ms.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pytestRun } from '../harness/inputs.mjs';
import { fakeTool, install, rclm } from '../harness/programs.mjs';

const LINES = { '1 line': 1, '2,000 lines': 2000, '20,000 lines': 20_000, '200,000 lines': 200_000 };
const LIMITS = { 1: { starts: 0.5 }, 2000: { starts: 1 } };

function testRun(dir, lines) {
  const output = lines === 1 ? 'assert 42 == 43\n' : pytestRun(lines);
  writeFileSync(join(dir, 'output'), output);
  // A new output each time, as the archive would otherwise hold it already.
  fakeTool(dir, 'pytest', 'sleep 0.1; echo "run $$"; cat output; exit 1');
  return {
    bytes: output.length,
    peakArgv: rclm('run', '--', 'pytest', '-v'),
    check: ({ stdout }) => stdout.includes('assert 42 == 43') && (lines === 1 || stdout.includes(' recall ')),
    limits: LIMITS[lines],
  };
}

export default [
  {
    name: "Claude Code's prefix, 100 ms test run",
    sizes: LINES,
    main: ['1 line', '2,000 lines', '20,000 lines'],
    prepare({ size, dir, env }) {
      const script = "true && eval 'pytest -v' < /dev/null && pwd -P >| cwd";
      const prefix = join(install('claude', { dir, env }), 'rclm-shell');
      return { ...testRun(dir, size), argv: [prefix, script], plain: ['bash', '-c', script] };
    },
  },
];
