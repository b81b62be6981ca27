// Plays the user of an interactive Codex, through its app server: types `!pytest 0`, sends a prompt, and approves all.
// It writes what it was asked to approve, and what its own command printed, to the file in its first argument.
import { spawn } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

const [report, prompt] = process.argv.slice(2);
const server = spawn('codex', ['app-server'], { stdio: ['pipe', 'pipe', 'inherit'] });
const send = (message) => server.stdin.write(`${JSON.stringify(message)}\n`);
const seen = { asked: [], ownOutput: '' };
let threadId;
let turns = 0;

send({ id: 'hello', method: 'initialize', params: { clientInfo: { name: 'test', version: '1' } } });
for await (const line of createInterface({ input: server.stdout })) {
  const { id, method, params, result, error } = JSON.parse(line);
  if (error) throw new Error(error.message);
  if (id === 'hello') {
    send({ method: 'initialized' });
    send({
      id: 'thread',
      method: 'thread/start',
      params: { approvalPolicy: 'on-request', sandbox: 'workspace-write' },
    });
  }
  if (id === 'thread') {
    threadId = result.thread.id;
    send({ id: 'own', method: 'thread/shellCommand', params: { threadId, command: 'pytest 0' } });
  }
  if (method === 'item/completed' && params.item.source === 'userShell') seen.ownOutput = params.item.aggregatedOutput;
  if (method === 'item/commandExecution/requestApproval') {
    seen.asked.push(params.command);
    send({ id, result: { decision: 'accept' } });
  }
  if (method !== 'turn/completed') continue;
  if (++turns === 2) break;
  send({ id: 'turn', method: 'turn/start', params: { threadId, input: [{ type: 'text', text: prompt }] } });
}
writeFileSync(report, JSON.stringify(seen));
server.stdin.end();
