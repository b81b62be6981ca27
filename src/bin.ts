// The one file that Node parses at every start. The build puts launcher/bin.bash before it.
import { loadBundle } from './load-bundle.js';

// Whatever started Node has kept these options from it, for the commands that rclm runs.
for (const name of ['NODE_OPTIONS', 'SHELLOPTS', 'BASHOPTS']) {
  if (process.env[`RCLM_${name}`]) process.env[name] = process.env[`RCLM_${name}`];
  delete process.env[`RCLM_${name}`];
}

loadBundle(`${__dirname}/main.js`);
