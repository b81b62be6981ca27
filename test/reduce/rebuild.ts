// Reads folded text back as an agent would, from the marks alone. It shares no code with the folds.

/** The lines that a text with repeat marks, prefix headings and a stand-in for a path stands for. */
export function unfold(text) {
  return withRepeats(withPath(withPrefixes(text.replace(/\n$/, '').split('\n'))));
}

function withPrefixes(rows) {
  const lines = [];
  for (let at = 0; at < rows.length; ) {
    const row = rows[at++];
    const [, start, end, count] = /^(.*)…(?!\/)(.*?)(?: \[next (\d+) lines\])?$/.exec(row) ?? [];
    const last = count ? at + Number(count) : rows.length;
    if (start === undefined) lines.push(row);
    else while (at < last && rows[at].startsWith(' ')) lines.push(start + rows[at++].slice(1) + end);
  }
  return lines;
}

function withPath(rows) {
  const path = rows.map((row) => /^\[…\/ stands for (.*)\]$/.exec(row)?.[1]).find(Boolean);
  return rows.filter((row) => !row.startsWith('[…/ stands')).map((row) => row.replaceAll('…/', path));
}

function withRepeats(rows) {
  const lines = [];
  const written = [];
  for (const row of rows) {
    const [, period = 1, times] = /^\[the (?:line|(\d+) lines) above (\d+) more times?\]$/.exec(row) ?? [];
    const [, count] = /^\[(\d+) more lines, same as lines \d+-\d+ above\]$/.exec(row) ?? [];
    if (times) for (let left = times * period; left > 0; left--) lines.push(lines.at(-period));
    else if (count) {
      const source = written.slice(0, -1).findLast((at) => lines[at] === lines.at(-1));
      lines.push(...lines.slice(source + 1, source + 1 + Number(count)));
    } else written.push(lines.push(row) - 1);
  }
  return lines;
}

/** The rows of a shown table, as objects, with the columns that its note speaks for. */
export function readTable(text) {
  const lines = text.replace(/\n$/, '').split('\n');
  const note = /^\[in every row: (.*)\]$/.exec(lines[0]);
  const constants = note ? note[1].split('; ').map((said) => said.replace('(empty)', '').split('=')) : [];
  const [header, ...rows] = lines.slice(note ? 1 : 0);
  const separator = ['\t', '|', ' '].find((candidate) => header.includes(candidate)) ?? '\t';
  const names = header.split(separator);
  return rows.map((row) => {
    const cells = row.split(separator);
    const cellAt = (at) => (at === names.length - 1 ? cells.slice(at).join(separator) : (cells[at] ?? ''));
    return Object.fromEntries([...constants, ...names.map((name, at) => [name, cellAt(at)])]);
  });
}
