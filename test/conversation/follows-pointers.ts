// A model of an agent. It knows only what it was shown and what it wrote, and rebuilds each read from that.

const MARK =
  /^\[lines? (\d+)(?:-(\d+))?: same as (?:lines? (\d+)\S* of (\S+) shown earlier|in (\S+) shown earlier|you wrote in (\S+))\]$/;

export function createReader() {
  /** Oldest first. A view's `given` says which of its lines stood there as text. */
  let views = [];
  const used = { numbers: 0, anchors: 0, ownText: 0 };

  /** "Line 20 of a.js" is the last text that it knew by that number, which must once have stood there as text. */
  function byNumber(file, number) {
    const has = (view) =>
      view.file === file && view.first !== undefined && view.lines[number - view.first] !== undefined;
    const line = views.findLast(has).lines[number - views.findLast(has).first];
    const wasText = views.some(
      (view) => has(view) && view.given[number - view.first] && view.lines[number - view.first] === line,
    );
    if (!wasText) throw new Error(`line ${number} of ${file} leads to another pointer`);
    return line;
  }

  /** The newest place where most of the lines around the mark fit. */
  function byAnchors(file, isOwn, count, before, after) {
    let best = { fits: -1 };
    for (const view of views.filter((each) => each.file === file && each.isOwn === isOwn).reverse()) {
      for (let at = 0; at + count <= view.lines.length; at++) {
        const fitting = (lines, place) =>
          [...lines, Symbol()].findIndex((line, step) => view.lines[place(step)] !== line);
        const isWhole = count === view.lines.length && before.length + after.length === 0;
        const fits =
          fitting(before, (step) => at - 1 - step) + fitting(after, (step) => at + count + step) + Number(isWhole);
        if (fits > best.fits) best = { fits, lines: view.lines.slice(at, at + count) };
      }
    }
    return best.lines;
  }

  /** `first` is the number that was asked for. With `isNumbered`, each line's number is read or counted from the text. */
  function rebuild(file, shown, first, isNumbered) {
    const rows = shown
      .split('\n')
      .slice(0, -1)
      .filter((row) => !row.startsWith('[rclm '));
    const textOf = (row) => (isNumbered ? row.slice(row.indexOf('\t') + 1) : row);
    // From a mark outwards, up to the first line with a word in it.
    const anchorsIn = (some) => {
      const end = some.findIndex((row) => /\w/.test(textOf(row)));
      return some
        .slice(0, end < 0 ? undefined : end + 1)
        .filter((row) => !MARK.test(row))
        .map(textOf);
    };
    const view = { file, first, isOwn: false, lines: [], given: [] };
    const claims = (number) => {
      if (Number(number) !== first + view.lines.length)
        throw new Error(`line ${first + view.lines.length} is numbered ${number}`);
    };
    rows.forEach((row, at) => {
      const mark = MARK.exec(row);
      if (!mark) {
        const number = isNumbered && row.slice(0, row.indexOf('\t')).trim();
        const mustHaveNumber =
          isNumbered && (at === 0 || MARK.test(rows[at - 1]) || (first + view.lines.length) % 5 === 0);
        if (number || mustHaveNumber) claims(number);
        view.given[view.lines.push(textOf(row)) - 1] = true;
        return;
      }
      const [, from, to = from, earlier, numberedIn, shownIn, writtenIn] = mark;
      claims(from);
      const count = to - from + 1;
      used[numberedIn ? 'numbers' : shownIn ? 'anchors' : 'ownText']++;
      const around = [anchorsIn(rows.slice(0, at).reverse()), anchorsIn(rows.slice(at + 1))];
      const lines = numberedIn
        ? Array.from({ length: count }, (_, step) => byNumber(numberedIn, Number(earlier) + step))
        : byAnchors(shownIn ?? writtenIn, Boolean(writtenIn), count, ...around);
      view.lines.push(...lines);
    });
    views.push(view);
    return view.lines;
  }

  return {
    used,
    rebuild,
    wrote: (file, lines, isWhole) =>
      views.push({ file, lines, isOwn: true, first: isWhole ? 1 : undefined, given: [] }),
    forget: () => {
      views = [];
    },
  };
}
