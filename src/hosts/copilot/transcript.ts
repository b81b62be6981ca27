import type { Format } from '../transcripts/format.js';
import { fields, holdsImage, isFields, records, text } from '../transcripts/json.js';
import { copilotShell } from './frames.js';

export const format: Format = {
  host: 'copilot',
  namesModel: true,
  recognises: ({ type, data }) => isFields(data) && /^(?:session|user|assistant|tool)\.\w+$/.test(text(type)),
  open: (conversations) => (event) => {
    const data = fields(event.data);
    if (event.type === 'session.start') conversations.end();
    const builder = conversations.of(text(event.agentId ?? data.parentToolCallId));
    builder.activeAt(event.timestamp);
    builder.model(data.model ?? data.newModel ?? data.selectedModel ?? data.currentModel);
    const call = (id: unknown, tool: unknown, input: unknown): void => {
      if (builder.isNew('call', id)) builder.call(id, text(tool), input);
    };
    switch (event.type) {
      case 'user.message':
        builder.told(text(data.content));
        break;
      case 'assistant.message':
        builder.wrote(text(data.content));
        for (const request of records(data.toolRequests)) call(request.toolCallId, request.name, request.arguments);
        break;
      case 'tool.execution_start':
        call(data.toolCallId, data.toolName, data.arguments);
        break;
      case 'tool.execution_complete': {
        const { content = fields(data.error).message, contents, binaryResultsForLlm } = fields(data.result);
        const hasImage = holdsImage(contents) || holdsImage(binaryResultsForLlm);
        if (typeof content !== 'string') break;
        builder.result(data.toolCallId, {
          text: content,
          failed: data.success === false,
          hasImage,
          unframe: copilotShell,
        });
        break;
      }
      case 'session.compaction_complete':
      case 'session.truncation':
        builder.compaction();
    }
  },
};
