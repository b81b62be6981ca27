// The one file that Node parses at every start. The build puts launcher/bin.bash before it.
import { loadBundle } from './load-bundle.js';

// Whatever started Node has kept these options from it, for the commands that rclm runs.
if (process.env.RCLM_NODE_OPTIONS) process.env.NODE_OPTIONS = process.env.RCLM_NODE_OPTIONS;
delete process.env.RCLM_NODE_OPTIONS;

loadBundle(`${__dirname}/main.js`);
