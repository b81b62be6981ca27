import { isShortened, SAMPLE, SAMPLE_INPUT } from '../doctor/trial.js';
import { extensionModule } from '../setup/extension.js';
import { type HostSetup, placeOf } from '../setup/host-setup.js';

/** Cline gives a plugin's hook three seconds. */
const TIMEOUT_MS = 2500;

const HANDLERS = `let cwd;
// For each agent: the size of each result in its last request, and a name for the history that they are part of.
const agents = new Map();

export default {
  name: 'rclm',
  manifest: { capabilities: ['hooks'] },
  setup(_api, context) {
    cwd = context?.cwd;
  },
  hooks: {
    // A compaction or an undo shows as a result that has gone or shrunk.
    beforeModel({ snapshot, request }) {
      try {
        const results = request.messages.flatMap(({ content }) => content).filter(({ type }) => type === 'tool-result');
        const sizes = new Map(results.map(({ toolCallId, output }) => [toolCallId, JSON.stringify(output)?.length]));
        const last = agents.get(snapshot.agentId);
        const goesOn = last && [...last.sizes].every(([id, size]) => sizes.get(id) === size) && last.given.every((id) => sizes.has(id));
        agents.set(snapshot.agentId, { sizes, given: [], history: goesOn ? last.history : crypto.randomUUID() });
      } catch {
        agents.clear();
      }
    },
    async afterTool({ snapshot: { conversationId, agentId }, toolCall, input, result }) {
      const { history = crypto.randomUUID(), given } = agents.get(agentId) ?? {};
      given?.push(toolCall.toolCallId);
      const { output } = await ask({ cwd, conversationId, agentId, history, tool: toolCall.toolName, input, output: result.output });
      return output && { result: { ...result, output } };
    },
  },
};
`;

export const setup: HostSetup = {
  files: (target) => [
    {
      path: placeOf(target, 'plugins/rclm.js', '.cline/plugins/rclm.js'),
      content: extensionModule(target, HANDLERS, TIMEOUT_MS),
    },
  ],

  passesSample({ ask }) {
    const { command } = SAMPLE_INPUT;
    const output = [{ query: command, result: SAMPLE, success: true }];
    return isShortened(ask({ tool: 'run_commands', input: { commands: [command] }, output }, 'output.0.result'));
  },
};
