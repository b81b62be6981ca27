import { CALL_KINDS } from '../../model/call.js';
import type { Format } from './format.js';
import { records, text, wholeNumber } from './json.js';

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
      builder.call(call, text(call.tool) || kind, call.input ?? command, { kind, command });
      if (typeof call.output === 'string') builder.result(call, { text: call.output, exit: wholeNumber(call.exit) });
    }
    if (typeof record.final === 'string') builder.wrote(record.final);
    conversations.end();
  },
};
