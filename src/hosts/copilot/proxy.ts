import { allFrame, type HostProxy } from '../proxy/host-proxy.js';
import { COMPACTED, copilotShell } from './frames.js';
import { COPILOT_NOTICE } from './saved-output.js';

const VARIABLE = 'COPILOT_PROVIDER_BASE_URL';

export const proxy: HostProxy = {
  userAgent: /^(?:github-?)?copilot/i,
  frame(text, { kind }) {
    if (text.startsWith(COMPACTED) || COPILOT_NOTICE.test(text)) return allFrame(text);
    return kind === 'shell' ? copilotShell(text) : undefined;
  },
  launch({ env, route }) {
    // Setting it for a GitHub login would replace GitHub's own routing.
    if (!env[VARIABLE]) throw new Error(`only a provider of your own can be proxied; set ${VARIABLE}`);
    return { env: { [VARIABLE]: route(env[VARIABLE]) } };
  },
};
