// Says who reads a line that the start-up file handed over. The rollout must show that the model asked for this very
// line. Anything else, such as a shell inside a script, gets exact bytes.
import { attempt } from '../../attempt.js';
import { noteCall } from '../last-call.js';
import type { Route } from '../route.js';
import { codex, UNDERSTOOD } from './host.js';
import { askedByScript, askedDirectly, isPolledByPrinter } from './rollout/asked.js';
import { BYTES_PER_TOKEN, findRollout } from './rollout/file.js';
import { proofFrom } from './rollout/proof.js';
import { findRunning, isScript } from './rollout/running.js';

/** Codex's clock started with the shell, this long before Node's. */
const HEAD_START_MS = 50;
/** On a busy machine, starting and shortening take longer. A long wait has time to spare for that. */
const SPARE = { share: 0.1, mostMs: 500 };

export const route: Route = ({ script: line, env }) => {
  const { CODEX_THREAD_ID: thread = '', CODEX_TOOL_CALL_ID: id = '' } = env;
  // The model's own calls have the ids that it gave them. Codex makes up those of a script's calls.
  const isScripted = id.startsWith('exec-');
  const rollout = findRollout(codex.folder(env), thread);
  const running = rollout && findRunning(rollout, isScripted ? isScript : (call) => call.call_id === id);
  if (!running) return undefined;
  noteCall(env, UNDERSTOOD);
  const asked = isScripted ? askedByScript(line, running) : askedDirectly(line, running, id);
  if (!asked) return undefined;

  const cap = Math.max(1, asked.tokens) * BYTES_PER_TOKEN;
  const waitEnds = performance.timeOrigin + asked.waitMs - HEAD_START_MS;
  const showBy = waitEnds - Math.min(asked.waitMs * SPARE.share, SPARE.mostMs);
  const isPrinted = (): boolean => Date.now() < waitEnds || attempt(() => isPolledByPrinter(rollout, asked)) === true;
  return {
    line,
    reader: 'model',
    cap: { success: cap, failure: cap },
    showBy,
    session: `${codex.name}:${thread}`,
    proof: proofFrom(rollout),
    isStillReading: isScripted ? isPrinted : undefined,
  };
};
