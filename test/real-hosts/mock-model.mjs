// Runs inside the namespace: starts a host, plays a model that makes the given tool calls, and prints what it was sent.
import { execSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { createZstdDecompress } from 'node:zlib';
import { changedPrefix } from './prefix.mjs';
import { PROTOCOLS } from './protocols.mjs';

const { port, argv, steps, subAgent, growsFrom } = await json(process.stdin);
const results = {};
const requests = [];
/** With `growsFrom`, the requests accepted so far, a request must start with the messages of the last of them. */
const accepted = growsFrom?.slice(-1) ?? [];
const rejected = [];
const agents = { main: { steps }, sub: { steps: subAgent.steps } };

function nextMove(protocol, body) {
  const id = `call_${process.pid}_${requests.length}`;
  const { tools, ...context } = body;
  const sent = JSON.stringify(context);
  const agent = sent.includes(subAgent.prompt) && !sent.includes(subAgent.parentPrompt) ? agents.sub : agents.main;
  const done = { id, text: 'done', tokens: 10 };
  // Requests for a title or a summary offer no tools. Codex's code mode lists them in its input.
  if (!tools?.length && !body.input) return done;
  if (agent.waiting) results[agent.waiting.name] = protocol.result(body, agent.waiting.id);
  const step = agent.steps.shift();
  agent.waiting = step?.tool && { id, name: step.name };
  if (!step) return done;
  if (step.before) execSync(step.before);
  const recall = /all of it: (.*?)\]/.exec(results[step.recalls] ?? '')?.[1] ?? 'echo no note';
  const session = /session ID (\d+)/.exec(results[step.polls] ?? '')?.[1] ?? '0';
  const filled = JSON.stringify(step.args)
    ?.replace('RECALL', recall)
    .replace(/(?:\\?")?POLLED(?:\\?")?/, session);
  const args = filled && JSON.parse(filled);
  return { ...done, ...step, args };
}

const server = createServer(async (request, response) => {
  const protocol = PROTOCOLS.find(({ path }) => path.test(request.url));
  if (!protocol || request.method !== 'POST') return response.writeHead(404).end();
  const body = await json(
    request.headers['content-encoding'] === 'zstd' ? request.pipe(createZstdDecompress()) : request,
  );
  requests.push(JSON.stringify(body));
  if (growsFrom && (body.tools?.length || body.input)) {
    const change = accepted.length > 0 && changedPrefix(accepted.at(-1), body);
    if (change) rejected.push(change);
    if (change) return response.writeHead(400).end('{"error": {"message": "the history has changed"}}');
    accepted.push(body);
  }
  if (protocol.whole && !body.stream)
    return response.setHeader('content-type', 'application/json').end(protocol.whole(nextMove(protocol, body)));
  response.writeHead(200, { 'content-type': 'text/event-stream' }).end(protocol.reply(nextMove(protocol, body)));
}).listen(port, '127.0.0.1');
await once(server, 'listening');

const host = spawn(argv[0], argv.slice(1), { stdio: ['ignore', 2, 2], timeout: 200_000 });
await once(host, 'exit');
server.close().closeAllConnections();
process.stdout.write(JSON.stringify({ results, requests, accepted, rejected }));
