import type { HostSetup } from '../setup/host-setup.js';

/** It has no hooks and starts `/bin/sh`, so there is nothing to install. */
export const setup: HostSetup = {
  files: () => [],
  passesSample: () => false,
};
