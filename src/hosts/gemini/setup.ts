import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isShortened, SAMPLE, SAMPLE_INPUT } from '../doctor/trial.js';
import type { Entry } from '../setup/entries.js';
import { type HostSetup, hookCommand, hookGroup, placeOf, TIMEOUT_SECONDS } from '../setup/host-setup.js';
import { launcherPath } from '../setup/launcher.js';
import { recallCommandOf } from '../shell-word.js';
import { obstacleToReading } from './read-file.js';

const TOOLS =
  'run_shell_command|read_file|grep_search|glob|list_directory|replace|write_file|write_todos|invoke_agent|mcp_.*';

const allowRule = (recallCommand: string): string => `run_shell_command(${recallCommand})`;

export const setup: HostSetup = {
  files(target) {
    const hook = (event: string, matcher?: string): Entry =>
      hookGroup(['hooks', event], hookCommand(target), TIMEOUT_SECONDS * 1000, matcher);
    const entries = [
      hook('AfterTool', `^(${TOOLS})$`),
      hook('BeforeTool', '^invoke_agent$'),
      hook('SessionStart'),
      hook('BeforeAgent'),
      hook('PreCompress', 'manual'),
    ];
    if (target.options.includes('allow-recall'))
      entries.push({ at: ['tools', 'allowed'], item: allowRule(recallCommandOf(launcherPath(target.env))) });
    return [{ path: placeOf(target, 'settings.json', '.gemini/settings.json'), entries }];
  },

  obstacle: ({ project, options }) =>
    project && options.includes('allow-recall')
      ? {
          what: "the allow rule holds a path of this machine, and the project's settings are shared",
          fix: 'leave out --allow-recall',
        }
      : undefined,
  blocker({ host, env, project }) {
    const replacement = join(host.folder(env), 'tmp/project/rclm/result.txt');
    const obstacle = obstacleToReading(replacement, { env, cwd: project ?? process.cwd() });
    if (!obstacle) return undefined;
    return {
      what: `no result is shortened here, because ${obstacle}`,
      fix: `let read_file read ${join(host.folder(env), 'tmp')}, or start Gemini CLI in a project's folder`,
    };
  },
  allowing: (recallCommand) => `add "${allowRule(recallCommand)}" to tools.allowed in your own settings`,

  passesSample({ ask, folder }) {
    const result = {
      hook_event_name: 'AfterTool',
      transcript_path: join(folder, 'chats/session.jsonl'),
      tool_name: 'run_shell_command',
      tool_input: SAMPLE_INPUT,
      tool_response: { llmContent: `<untrusted_context>\nOutput: ${SAMPLE}\n</untrusted_context>` },
    };
    const path = ask(result, 'hookSpecificOutput.tailToolCallRequest.args.file_path');
    return isShortened(path && readFileSync(path, 'utf8'));
  },
};
