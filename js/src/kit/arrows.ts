// Where the arrow keys lead in a list or a grid.

const PAGE = 10;

/** Where `event` moves from `at`, or `undefined` if it is not a key that moves. */
export function moved(event: KeyboardEvent, at: number, count: number, columns = 1) {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const step = {
    ArrowLeft: -1,
    ArrowRight: 1,
    ArrowUp: at < columns ? 0 : -columns,
    ArrowDown: Math.floor(at / columns) === Math.floor((count - 1) / columns) ? 0 : columns,
    PageUp: -PAGE * columns,
    PageDown: PAGE * columns,
    Home: -count,
    End: count,
  }[event.key];
  if (step === undefined) return;
  event.preventDefault();
  return Math.max(0, Math.min(count - 1, at + step));
}
