// What a provider that signs its thinking checks: each request starts with the messages of the one before.

/** Cache marks move, empty and private fields come and go, and a text may be a string or one block. A provider reads those alike. */
function normalised(key, value) {
  if (key === 'cache_control' || key.startsWith('__') || value === null) return undefined;
  return key === 'content' && typeof value === 'string' ? [{ type: 'text', text: value }] : value;
}

const sorted = (value) =>
  value?.constructor === Object
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;

/** Without the instructions, which hosts write anew at each start. */
const messagesOf = (body) =>
  (body.messages ?? body.input ?? body.contents)
    .filter(({ role }) => role !== 'system')
    .map((message) => JSON.stringify(message, (key, value) => sorted(normalised(key, value))));

/** The first message that `body` has changed or dropped, in both forms. */
export function changedPrefix(earlier, body) {
  const [before, now] = [earlier, body].map(messagesOf);
  const at = before.findIndex((message, index) => message !== now[index]);
  return at < 0 ? undefined : { at, before: before[at], now: now[at] };
}
