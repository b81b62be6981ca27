// Node passes on only descriptors 0 to 2, and hides which others it inherited. Unless bash has listed them,
// they are told from its own by kind.
import { existsSync, fstatSync, lstatSync } from 'node:fs';
import { descriptorsOf, hasProc, procLink } from '../processes.js';

/** Descriptors that a command names: `>&3`, `/dev/fd/63`, make's `--jobserver-auth=3,4`. */
const NAMED = /(?:[<>]&|\/fd\/)(\d+)|--jobserver-\w+=(\d+),(\d+)/g;

/** The `stdio` entries from descriptor 3 on. Call it before anything is opened. */
export function inheritedDescriptors(known: readonly number[], mentions: string): (number | 'ignore')[] {
  const fds = known.length > 0 ? known.filter((fd) => fd > 2 && isOpen(fd)) : guessDescriptors(mentions);
  return Array.from({ length: Math.max(2, ...fds) - 2 }, (_, at) => (fds.includes(at + 3) ? at + 3 : 'ignore'));
}

const isOpen = (fd: number): boolean => existsSync(`/dev/fd/${fd}`);

function guessDescriptors(mentions: string): number[] {
  const named = new Set([...mentions.matchAll(NAMED)].flatMap((match) => match.slice(1).map(Number)));
  // The listing's own descriptor is closed by now.
  const open = descriptorsOf('self').filter(isOpen);
  const isPlainlyInherited = hasProc() ? byLinks(open) : byKind;
  return open.filter((fd) => fd > 2 && (named.has(fd) || isPlainlyInherited(fd)));
}

/** Node's own are event queues, and pipes of which it holds both ends. */
function byLinks(open: readonly number[]): (fd: number) => boolean {
  const links = new Map(open.map((fd) => [fd, procLink('self', `fd/${fd}`) ?? '']));
  // A link's mode says whether its descriptor reads or writes.
  const modes = new Map<number, number>();
  for (const [fd, link] of links) if (link.startsWith('pipe:')) modes.set(fd, lstatSync(`/proc/self/fd/${fd}`).mode);
  return (fd) => {
    const link = links.get(fd) ?? '';
    const isOtherEnd = (other: number): boolean => links.get(other) === link && modes.get(other) !== modes.get(fd);
    return !link.startsWith('anon_inode:') && !open.some(isOtherEnd);
  };
}

function byKind(fd: number): boolean {
  const stats = fstatSync(fd);
  return stats.isFile() || stats.isSocket() || stats.isCharacterDevice() || stats.isDirectory();
}
