import { createReadStream } from 'node:fs';
import { print } from '../capture/outlet.js';
import { compactBody } from '../compact/compact.js';
import { liveContext } from '../compact/context.js';
import { measure } from '../compact/measure.js';
import { DEFAULT_THRESHOLDS, resolveOptions } from '../compact/options.js';
import type { CompactOptions } from '../compact/types.js';
import type { Invocation } from '../model/command-line.js';
import { UsageError } from '../usage-error.js';

/** Twice what any provider takes in a request. */
const MAX_MEGABYTES = 100;

export async function main({ operands: [file = '-'], flags }: Invocation): Promise<number> {
  const options = resolveOptions(readFlags(flags), flagOf);
  if (file === '-' && process.stdin.isTTY) throw new UsageError('compact needs a file, or a body on standard input');
  const input = await readText(file);
  const { body, steps } = await compactBody(input, options, liveContext());
  await print(Buffer.from(body));

  const counts = new Map<string, number>();
  const [before, after] = [measure(input, counts), measure(body, counts)];
  const sizes = (['messages', 'bytes', 'tokens'] as const).map((unit) => `${unit} ${before[unit]} -> ${after[unit]}`);
  const notable = steps.filter(
    ({ step, outcome }) => outcome === 'undone' || ['extract', 'summarize', 'thresholds'].includes(step),
  );
  for (const { step, outcome, detail } of notable) process.stderr.write(`rclm: ${step} ${outcome}: ${detail}\n`);
  process.stderr.write(`rclm: ${sizes.join(', ')}\n`);
  return 0;
}

const flagOf = (option: string): string => `--${option.replace(/[A-Z]/g, '-$&').toLowerCase()}`;

/** Only converts; `resolveOptions` checks the values. */
function readFlags({ steps, tools, markers, baseUrl, model, ...flags }: Invocation['flags']): CompactOptions {
  const list = (value: unknown): string[] =>
    String(value)
      .split(',')
      .map((item) => item.trim());
  const thresholds = Object.keys(DEFAULT_THRESHOLDS).map((name) => {
    const value = flags[name];
    return [name, /^\d*\.?\d+$/.test(String(value)) ? Number(value) : value];
  });
  return {
    ...Object.fromEntries(thresholds),
    steps: steps === undefined ? undefined : list(steps),
    tools: tools === undefined ? undefined : Object.fromEntries(list(tools).map((pair) => pair.split(/\s*=\s*/))),
    markers,
    baseUrl,
    model,
  };
}

async function readText(file: string): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of file === '-' ? process.stdin : createReadStream(file)) {
      size += chunk.length;
      if (size > MAX_MEGABYTES * 1e6) throw new Error(`it is larger than ${MAX_MEGABYTES} MB`);
      chunks.push(chunk);
    }
    return new TextDecoder('utf-8', { fatal: true }).decode(Buffer.concat(chunks));
  } catch (error) {
    throw new UsageError(`cannot read ${file === '-' ? 'standard input' : file}: ${(error as Error).message}`);
  }
}
