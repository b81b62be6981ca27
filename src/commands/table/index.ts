import type { CommandSpec } from '../../model/command-line.js';
import { COMPACT_COMMANDS } from './compact.js';
import { CONVERSATION_COMMANDS } from './conversation.js';
import { HOST_COMMANDS } from './hosts.js';
import { OUTPUT_COMMANDS } from './output.js';
import { REDUCING_COMMANDS } from './reducing.js';
import { REPORT_COMMANDS } from './reports.js';
import { SETTINGS_COMMANDS } from './settings.js';
import { SHELL_COMMANDS } from './shells.js';

/** The one table behind parsing, help, the command reference and completions. */
export const COMMANDS: readonly CommandSpec[] = [
  ...OUTPUT_COMMANDS,
  ...REDUCING_COMMANDS,
  ...HOST_COMMANDS,
  ...SHELL_COMMANDS,
  ...SETTINGS_COMMANDS,
  ...CONVERSATION_COMMANDS,
  ...REPORT_COMMANDS,
  ...COMPACT_COMMANDS,
];
