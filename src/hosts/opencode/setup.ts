import { isShortened, SAMPLE, SAMPLE_INPUT } from '../doctor/trial.js';
import { extensionModule } from '../setup/extension.js';
import { type HostSetup, placeOf } from '../setup/host-setup.js';

const HANDLERS = `export const Rclm = async ({ directory: cwd }) => {
  // A session starts afresh at its first result, and at the first after a compaction or an undo.
  const resets = new Map();
  return {
    'tool.execute.after': async (input, output) => {
      const { sessionID } = input;
      if (!resets.has(sessionID)) resets.set(sessionID, ask({ type: 'session.compacted', properties: { sessionID }, cwd }));
      await resets.get(sessionID);
      if (output) Object.assign(output, await ask({ input, output, cwd }));
    },
    'experimental.session.compacting': async ({ sessionID }) => {
      resets.delete(sessionID);
    },
    event: async ({ event }) => {
      if (event.type === 'session.compacted' || event.type === 'message.removed') resets.delete(event.properties.sessionID);
    },
  };
};
`;

export const setup: HostSetup = {
  files: (target) => [
    {
      path: placeOf(target, 'plugins/rclm.js', '.opencode/plugins/rclm.js'),
      content: extensionModule(target, HANDLERS),
    },
  ],
  allowing: (recallCommand) => `add "${recallCommand} *": "allow" to permission.bash`,

  passesSample({ ask }) {
    const result = { input: { tool: 'bash', args: SAMPLE_INPUT }, output: { output: SAMPLE, metadata: { exit: 0 } } };
    return isShortened(ask(result, 'output'));
  },
};
