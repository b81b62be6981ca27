import fc from 'fast-check';
import { expect, it } from 'vitest';
import { typedLine } from '../../src/hosts/claude/prefix.js';

const script = (word, input = ' < /dev/null') =>
  `source /s.sh 2>/dev/null || true && { eval 'case x in esac'; } && eval ${word}${input} && pwd -P >| /tmp/claude-1-cwd`;

it("finds any line in the host's script", () => {
  const line = fc.array(
    fc.constantFrom("'", '"', ' && eval ', 'ls', '\n', ' < /dev/null', ' && pwd -P >| x', '$a', ' '),
    { minLength: 1 },
  );
  fc.assert(
    fc.property(line, fc.constantFrom('', ' < /dev/null'), (pieces, input) => {
      const typed = pieces.join('');
      expect(typedLine(script(`'${typed.replaceAll("'", `'"'"'`)}'`, input))).toBe(typed);
    }),
    { seed: 4 },
  );
  expect(typedLine(script('pwd'))).toBe('pwd');
});

it('finds none in a script of another form', () => {
  for (const other of ['node server.js', script('a b'), `${script('pwd')}; more`])
    expect(typedLine(other)).toBeUndefined();
});
