// The ledger as text that is short enough for an agent to read after a compaction.
import type { FileEntry } from './entries.js';
import type { Ledger } from './store.js';

const MAX_LINE = 200;

export function showLedger(ledger: Ledger, project: string): string {
  const paths = (...operations: FileEntry['operation'][]): string[] =>
    ledger.files
      .filter(({ operation }) => operations.includes(operation))
      .map(({ path, operation }) => {
        const name = project && path.startsWith(`${project}/`) ? path.slice(project.length + 1) : path;
        return operation === 'created' || operation === 'deleted' ? `${name} (${operation})` : name;
      });
  const recalled = (text: string, id?: string): string => oneLine(text) + (id ? ` (rclm recall ${id})` : '');
  const tests = ledger.tests.map((test) => recalled(`${test.status}: ${test.command}: ${test.summary}`, test.recall));
  const errors = ledger.errors.map(({ source, message, recall }) => recalled(`${source}: ${message}`, recall));
  const lines = [
    ...(ledger.goal ? [`Goal: ${oneLine(ledger.goal)}`] : []),
    ...section('Constraints', ledger.constraints.map(oneLine).reverse(), 6),
    ...section('Decisions, newest first', ledger.decisions.map(oneLine).reverse(), 4),
    ...section('Next steps', ledger.next_actions.map(oneLine), 10),
    ...section('Files changed', paths('modified', 'created', 'deleted').map(oneLine).reverse(), 20),
    ...section('Files read', paths('read', 'searched').map(oneLine).reverse(), 10),
    ...section('Tests, newest first', tests.reverse(), 4),
    ...section('Errors seen, newest first', errors.reverse(), 4),
  ];
  return `${lines.join('\n') || 'The ledger is empty.'}\n`;
}

function section(title: string, items: readonly string[], limit: number): string[] {
  if (items.length === 0) return [];
  const more = items.length > limit ? [`[${items.length - limit} more: --json]`] : [];
  return [`${title}:`, ...[...items.slice(0, limit), ...more].map((item) => `- ${item}`)];
}

function oneLine(text: string): string {
  const line = text.replace(/[\s\p{Cc}]+/gu, ' ').trim();
  return line.length > MAX_LINE ? `${line.slice(0, MAX_LINE)}…` : line;
}
