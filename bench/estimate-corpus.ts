// Compares the token counts that `rclm stats` estimates with the tokenizer's, over recorded conversations.
// Usage, after a build:
//   npx esbuild bench/estimate-corpus.ts --bundle --platform=node --main-fields=module,main \
//     --external:gpt-tokenizer --outfile=.build/estimate.cjs
//   node .build/estimate.cjs PATH…

import type { Transcript } from '../src/hosts/transcripts/transcript.js';
import { estimateTokens } from '../src/model/estimate-tokens.js';
import { countTokens } from '../src/report/count-tokens.js';
import { Groups } from '../src/report/counts.js';
import { startReplayer } from '../src/report/replayer.js';
import { readSample } from '../src/report/sample.js';
import { DEFAULT_SETTINGS } from '../src/settings/settings.js';

const groups = new Groups({ estimated: 0, counted: 0 });

function count(names: string[], bytes: Buffer, sign = 1): void {
  const counts = { estimated: sign * estimateTokens(bytes), counted: sign * countTokens(bytes.toString()) };
  for (const name of names) groups.add(name, counts);
}

function compare({ steps }: Transcript): void {
  const replayer = startReplayer(DEFAULT_SETTINGS);
  for (const step of steps) {
    if (step.type === 'compaction') replayer.reset();
    if (step.type !== 'result') continue;
    const { output, shown, id } = replayer.deliver(step);
    count(['raw', `raw, ${step.call.kind}`, ...(id ? ['saved'] : [])], output);
    if (id) count(['saved'], shown, -1);
  }
}

readSample(process.argv.slice(2), compare).then(() =>
  console.table(
    groups.rows().map((row) => ({ ...row, error: `${(100 * (row.estimated / row.counted - 1)).toFixed(1)}%` })),
  ),
);
