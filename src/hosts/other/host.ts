import { dataFolder } from '../../folders.js';
import { BYPASS_BY_COMMENT } from '../../model/host.js';
import { type Host, NOTHING } from '../host.js';

/** Any agent that rclm does not know, when `rclm with` starts it. */
export const other: Host = {
  name: 'other',
  title: 'other agents',
  folder: dataFolder,
  bypass: BYPASS_BY_COMMENT,
  tools: {},
  reach: { ...NOTHING, shell: 'stateless' },
  refersBack: false,
  isStartedByRclm: true,
  route: () => import('./route.js'),
  setup: () => import('./setup.js'),
};
