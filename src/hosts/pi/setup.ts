import { isShortened, SAMPLE, SAMPLE_INPUT } from '../doctor/trial.js';
import { extensionModule } from '../setup/extension.js';
import { type HostSetup, placeOf } from '../setup/host-setup.js';

const HANDLERS = `export default function (pi) {
  const place = (context) => ({ sessionId: context.sessionManager.getSessionId(), cwd: context.cwd });
  for (const type of ['session_start', 'session_compact', 'session_tree']) {
    pi.on(type, async (_event, context) => {
      await ask({ type, ...place(context) });
    });
  }
  pi.on('tool_result', async ({ structuredContent, ...event }, context) => {
    if (event.parentToolCallId) return undefined;
    const { content } = await ask({ ...event, ...place(context) });
    return content && { content, structuredContent };
  });
}
`;

export const setup: HostSetup = {
  files: (target) => [
    {
      path: placeOf(target, 'extensions/rclm.ts', '.pi/extensions/rclm.ts'),
      content: extensionModule(target, HANDLERS),
    },
  ],

  passesSample({ ask }) {
    const result = {
      type: 'tool_result',
      toolName: 'bash',
      input: SAMPLE_INPUT,
      content: [{ type: 'text', text: SAMPLE }],
    };
    return isShortened(ask(result, 'content.0.text'));
  },
};
