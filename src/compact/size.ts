import { estimateTokens } from '../model/estimate-tokens.js';

/** An estimate: the exact tokenizer would take longer than all the steps. */
export const tokensIn = (text: string): number => estimateTokens(Buffer.from(text));

export const isSmaller = (text: string, than: string): boolean =>
  text.length < than.length && tokensIn(text) < tokensIn(than);
