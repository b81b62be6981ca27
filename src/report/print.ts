import type { Section } from './document/document.js';
import { renderText } from './document/text.js';

/** `lastLine` is for people, so it does not follow JSON. */
export function printReport(report: object, sections: readonly Section[], asJson: boolean, lastLine?: string): void {
  // A reader that has seen enough, such as `head`, is no error.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
  });
  process.stdout.write(
    asJson ? `${JSON.stringify(report, null, 2)}\n` : renderText(sections) + (lastLine ? `${lastLine}\n` : ''),
  );
}
