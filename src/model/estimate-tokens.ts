const SAMPLE_BYTES = 2048;
const MAX_SAMPLES = 8;

/** The runs of bytes that a byte-pair tokenizer rarely splits or joins. */
const TOKEN = new RegExp(
  [
    /[ ./_]?[A-Z]?[a-z]{1,8}|[ ./_]?[A-Z]{1,4}/, // a short word
    /\d{1,3}/,
    /[-=_.*#]{4,32}| ?[!-/:-@[-`{-~]{1,3}[\r\n]{0,32}/, // a ruler, or a little punctuation
    /[\t-\r ]{0,32}\n|[\t-\r ]{1,32}(?![^\t-\r ])/, // white space, but for the one that the next word takes
    / ?(?:[\xc2-\xdf].){1,3}|[\x80-\xff]{1,3}|./, // a syllable of two-byte letters, or one wider character
  ]
    .map(({ source }) => source)
    .join('|'),
  'gs',
);

const countRuns = (bytes: Buffer): number => bytes.toString('latin1').match(TOKEN)?.length ?? 0;

/** An estimate of `o200k_base` tokens, without the tokenizer's start-up cost. Large inputs are sampled evenly. */
export function estimateTokens(bytes: Buffer): number {
  if (bytes.length <= SAMPLE_BYTES * MAX_SAMPLES) return countRuns(bytes);
  const stride = Math.floor(bytes.length / MAX_SAMPLES);
  let runs = 0;
  for (let sample = 0; sample < MAX_SAMPLES; sample++) {
    runs += countRuns(bytes.subarray(sample * stride, sample * stride + SAMPLE_BYTES));
  }
  return Math.round((runs * bytes.length) / (SAMPLE_BYTES * MAX_SAMPLES));
}
