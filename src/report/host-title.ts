import { findHost } from '../hosts/all.js';

export const hostTitle = (name: string): string => findHost(name)?.title ?? name;
