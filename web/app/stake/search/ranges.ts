// Sets of block numbers, as sorted lists of ranges that neither touch nor overlap.

/** Both ends are included. */
export interface Range {
  from: number;
  to: number;
}

export const lengthOf = ({ from, to }: Range) => Math.max(to - from + 1, 0);

export const contains = ({ from, to }: Range, block: number) => from <= block && block <= to;

export function withRange(ranges: Range[], added: Range): Range[] {
  const before = ranges.filter(({ to }) => to < added.from - 1);
  const after = ranges.filter(({ from }) => from > added.to + 1);
  const joined = [added, ...ranges.slice(before.length, ranges.length - after.length)];
  const from = Math.min(...joined.map((range) => range.from));
  const to = Math.max(...joined.map((range) => range.to));
  return [...before, { from, to }, ...after];
}

/** The ranges, without any block after `last`. */
export function upTo(ranges: Range[], last: number): Range[] {
  return ranges.filter(({ from }) => from <= last).map(({ from, to }) => ({ from, to: Math.min(to, last) }));
}

/** The parts of `whole` that the ranges leave out. */
export function gapsIn(ranges: Range[], whole: Range): Range[] {
  const gaps: Range[] = [];
  let next = whole.from;
  for (const { from, to } of upTo(ranges, whole.to)) {
    if (from > next) gaps.push({ from: next, to: from - 1 });
    next = Math.max(next, to + 1);
  }
  if (next <= whole.to) gaps.push({ from: next, to: whole.to });
  return gaps;
}
