import fc from 'fast-check';
import { expect, it } from 'vitest';
import { copilotShell } from '../../src/hosts/copilot/frames.js';
import { geminiFileTool, geminiShell } from '../../src/hosts/gemini/frames.js';
import { opencodeRead, opencodeShell } from '../../src/hosts/opencode/frames.js';
import { piFileTool, piShell } from '../../src/hosts/pi/frames.js';

const TRUNCATED =
  '\nIMPORTANT: The file content has been truncated.\nStatus: 1-2\nAction: more\n\n--- FILE CONTENT (truncated) ---\n';
const CASES = [
  [geminiShell, '<untrusted_context>\nOutput: ', '\nExit Code: 3\nProcess Group PGID: 7\n</untrusted_context>', 3],
  [
    geminiShell,
    '<untrusted_context source="x">\nOutput: ',
    '\nSignal: 9\nProcess Group PGID: 7\n</untrusted_context>',
    null,
  ],
  [geminiShell, 'Output: ', '\nBackground PIDs: 8, 9\nProcess Group PGID: 7', 0],
  [
    geminiFileTool,
    TRUNCATED,
    '\n\n--- Newly Discovered Project Context ---\nUse tabs.\n--- End Project Context ---',
    undefined,
  ],
  [piShell, '', '\n\nCommand exited with code 2', 2],
  [piShell, '', '\n\nCommand timed out after 5 seconds', null],
  [piFileTool, '', '\n\n[67 more lines in file. Use offset=15 to continue.]', undefined],
  [copilotShell, '', '\n<shellId: 1 completed with exit code 3>', 3],
  [opencodeShell, '', '\n\n<shell_metadata>\ntimed out\n</shell_metadata>', undefined],
];

it.each(CASES)('takes off frame %#', (read, head, tail, exit) => {
  fc.assert(
    fc.property(fc.array(fc.lorem(), { minLength: 1 }), (lines) => {
      const body = lines.join('\n');
      expect(read(head + body + tail)).toEqual({ head, body, tail, exit });
    }),
    { seed: 4, numRuns: 20 },
  );
});

it("ends OpenCode's read at its first empty line", () => {
  const text = '<path>a</path>\n<type>file</type>\n<content>\n1: a\n2: \n3: b\n\n(End of file)\n</content>';
  expect(opencodeRead(text)?.body).toBe('1: a\n2: \n3: b\n');
});

it('knows no frame for a command that is still running', () => {
  expect(copilotShell('out\n<command with shellId: 1 is still running>')).toBeUndefined();
});
