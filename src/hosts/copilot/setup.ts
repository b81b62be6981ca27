import { isShortened, SAMPLE, SAMPLE_INPUT } from '../doctor/trial.js';
import { type HostSetup, hookCommand, placeOf, TIMEOUT_SECONDS } from '../setup/host-setup.js';
import { recallOnlyPath } from './host.js';

export const setup: HostSetup = {
  files: (target) => [
    {
      path: placeOf(target, 'hooks/rclm.json', '.github/hooks/rclm.json'),
      skeleton: { version: 1 },
      entries: ['postToolUse', 'preCompact', 'sessionStart', 'userPromptSubmitted'].map((event) => ({
        at: ['hooks', event],
        item: { type: 'command', bash: hookCommand(target, event), timeoutSec: TIMEOUT_SECONDS },
      })),
    },
  ],
  allowing: (_recallCommand, env) =>
    `start Copilot with --allow-tool "shell(${recallOnlyPath(env)})", a script that can only recall`,

  passesSample({ ask }) {
    const textResultForLlm = `${SAMPLE}\n<shellId: 1 completed with exit code 0>`;
    const result = {
      toolName: 'bash',
      toolArgs: SAMPLE_INPUT,
      toolResult: { resultType: 'success', textResultForLlm },
    };
    return isShortened(ask(result, 'modifiedResult.textResultForLlm', 'postToolUse'));
  },
};
