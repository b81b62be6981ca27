import type { HostSetup } from '../setup/host-setup.js';

export const setup: HostSetup = {
  files: () => [],
  passesSample: () => false,
  obstacle: () => ({ what: 'mini-swe-agent has no hooks', fix: 'start it with: rclm proxy -- mini' }),
};
