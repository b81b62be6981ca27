import { CALL_KINDS } from '../../model/call.js';
import type { Format } from './format.js';
import { records, text, wholeNumber } from './json.js';
import { withCommands } from './tool-kinds.js';

/** One conversation to a line, for any host: `{ agent, calls: [{ kind, tool, command, input, output, exit, said }], final }`. */
export const corpus: Format = {
  host: 'unknown',
  namesModel: false,
  recognises: ({ agent, calls }) => typeof agent === 'string' && Array.isArray(calls),
  open: (conversations) => (record) => {
    const builder = conversations.of('', text(record.agent) || undefined);
    for (const call of records(record.calls)) {
      if (call.kind === 'compaction') {
        builder.compaction();
        continue;
      }
      const kind = CALL_KINDS.find((known) => known === call.kind) ?? 'other';
      const command = kind === 'shell' ? text(call.command) : undefined;
      builder.wrote(text(call.said));
      const tool = text(call.tool) || kind;
      builder.call(call, tool, call.input ?? command, withCommands({ kind, command }, tool, call.input));
      if (typeof call.output === 'string') builder.result(call, { text: call.output, exit: wholeNumber(call.exit) });
    }
    if (typeof record.final === 'string') builder.wrote(record.final);
    conversations.end();
  },
};
