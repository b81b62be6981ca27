import { expect, test } from 'vitest';
import { classifyTool } from '../../src/hosts/transcripts/tool-kinds.js';

test.each([
  ['Bash', { command: 'ls' }, { kind: 'shell', command: 'ls' }],
  ['exec_command', { cmd: 'ls' }, { kind: 'shell', command: 'ls' }],
  ['run_command', { CommandLine: 'ls' }, { kind: 'shell', command: 'ls' }],
  ['shell', { command: ['/bin/bash', '-lc', 'ls | wc'] }, { kind: 'shell', command: 'ls | wc' }],
  ['shell', { command: ['cat', 'a b'] }, { kind: 'shell', command: "cat 'a b'" }],
  ['bash', { restart: true }, { kind: 'other' }],
  ['bash', null, { kind: 'other' }],
  ['Read', {}, { kind: 'read' }],
  ['str_replace_editor', { command: 'view' }, { kind: 'read' }],
  ['str_replace_editor', { command: 'insert' }, { kind: 'edit' }],
  ['grep_search', {}, { kind: 'search' }],
  ['Glob', {}, { kind: 'list' }],
  ['mcp__db__read', { command: 'x' }, { kind: 'other' }],
  ['constructor', {}, { kind: 'other' }],
])('%s %j', (tool, input, expected) => {
  expect(classifyTool(tool, input)).toEqual(expected);
});
