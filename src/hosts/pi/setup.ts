import { extensionModule } from '../setup/extension.js';
import { type HostSetup, placeOf } from '../setup/host-setup.js';

const HANDLERS = `export default function (pi) {
  let briefing;
  const place = (context) => ({ sessionId: context.sessionManager.getSessionId(), cwd: context.cwd });
  for (const type of ['session_start', 'session_compact', 'session_tree']) {
    pi.on(type, async (_event, context) => {
      ({ briefing } = await ask({ type, ...place(context) }));
    });
  }
  pi.on('before_agent_start', ({ systemPromptOptions }) => {
    if (briefing && systemPromptOptions?.sections) systemPromptOptions.sections.rclm = briefing;
  });
  pi.on('tool_result', async ({ structuredContent, ...event }, context) => {
    if (event.parentToolCallId) return undefined;
    const { content } = await ask({ ...event, ...place(context) });
    return content && { content, structuredContent };
  });
}
`;

export const pi: HostSetup = {
  program: 'pi',
  options: [],
  files: (target) => [
    {
      path: placeOf(target, 'extensions/rclm.ts', '.pi/extensions/rclm.ts'),
      content: extensionModule(target, HANDLERS),
    },
  ],
};
