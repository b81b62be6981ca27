import { STEPS } from '../../compact/types.js';
import type { CommandSpec } from '../../model/command-line.js';

export const COMPACT_COMMANDS: CommandSpec[] = [
  {
    name: 'compact',
    operands: '[file]',
    values: 'files',
    help: 'Compact an Anthropic, OpenAI or Gemini request body, or a bare messages array',
    flags: [
      {
        flag: '--steps <list>',
        help: 'Any of reduce, toon, extract, summarize, with commas. Default: reduce,toon',
        values: STEPS,
      },
      {
        flag: '--markers <on|off>',
        help: 'off: no recall notes, and nothing left out unless --steps is given',
        values: ['on', 'off'],
      },
      { flag: '--tools <name=kind,…>', help: 'The kinds of your own tools: shell, read, edit, search, list or other' },
      { flag: '--base-url <url>', help: 'OpenAI-compatible endpoint for extract and summarize. Key: RCLM_API_KEY' },
      { flag: '--model <name>', help: 'The model at that endpoint' },
      { flag: '--timeout <seconds>', help: 'The time for each model step. Default: 120' },
      { flag: '--window-tokens <n>', help: 'The most history in one request to the model. Default: 16000' },
      { flag: '--min-request-tokens <n>', help: 'Leave a smaller history as it is. Default: 0' },
      { flag: '--min-messages <n>', help: 'Leave a shorter history as it is. Default: 0' },
      { flag: '--min-result-tokens <n>', help: 'Leave a smaller tool result as it is. Default: 0' },
      { flag: '--extract-tokens <n>', help: 'Extract from results that are still this large. Default: 1000' },
      { flag: '--summarize-tokens <n>', help: 'Summarize a middle of this size. Default: 500' },
      { flag: '--resummarize-tokens <n>', help: 'Reuse a summary until this much is new. Default: 6000' },
      { flag: '--keep-last <n>', help: 'Messages at the end that are never summarized. Default: 3' },
    ],
    examples: [
      'rclm compact request.json > smaller.json',
      'rclm compact --tools sh=shell,get_file=read --markers off < messages.json',
      'rclm compact --steps reduce,toon,summarize --base-url http://127.0.0.1:8080/v1 --model small request.json',
    ],
  },
  {
    name: 'proxy',
    usage: '[options] [-- AGENT ARG…]',
    help: 'Shorten tool results on their way to the model, for the agent after -- or for any client',
    flags: [
      { flag: '--upstream <url>', help: 'Serve until stopped, and forward to this base URL' },
      { flag: '--port <n>', help: 'The port on 127.0.0.1. Default: any that is free' },
      {
        flag: '--markers [on|off]',
        help: 'on: leave text out behind recall notes. Default: on for an agent, off with --upstream',
        values: ['on', 'off'],
      },
    ],
    examples: ['rclm proxy -- claude --continue', 'rclm proxy --upstream https://api.openai.com/v1 --port 8787'],
  },
];
