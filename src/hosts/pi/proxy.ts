import { join } from 'node:path';
import { readConfigs } from '../proxy/config-files.js';
import type { HostProxy } from '../proxy/host-proxy.js';
import { rerouteModule, urlsIn } from '../proxy/reroute.js';
import { piFileTool, piShell } from './frames.js';
import { pi } from './host.js';

export const proxy: HostProxy = {
  userAgent: /^pi[ /]/,
  frame(text, { kind }) {
    if (kind === 'shell') return piShell(text);
    return kind === 'other' ? undefined : piFileTool(text);
  },
  launch(start) {
    const urls = readConfigs([join(pi.folder(start.env), 'models.json')], urlsIn).flat();
    const extension = start.file('rclm-proxy.js', rerouteModule(start, urls, 'export default function () {}'));
    return { args: ['--extension', extension, ...start.args] };
  },
};
