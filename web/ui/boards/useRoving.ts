import { type KeyboardEvent, useRef, useState } from "react";

/**
 * Makes `length` buttons one tab stop, walked with the arrow keys as a grid `columns` wide.
 * Until the user moves it, and again whenever `epoch` changes, the stop rests on `home`.
 */
export function useRoving(length: number, columns: number, home = 0, epoch: unknown = null) {
  const [moved, setMoved] = useState<{ index: number; epoch: unknown } | null>(null);
  const buttons = useRef<(HTMLElement | null)[]>([]);
  const stop = moved && moved.epoch === epoch && moved.index < length ? moved.index : home;

  const walk = (event: KeyboardEvent, index: number) => {
    const rowStart = index - (index % columns);
    const oneRow = columns >= length;
    const [back, forward] = [Math.max(rowStart, index - 1), Math.min(rowStart + columns - 1, index + 1)];
    const target = {
      ArrowLeft: back,
      ArrowRight: forward,
      ArrowUp: oneRow ? back : index - columns,
      ArrowDown: oneRow ? forward : index + columns,
      Home: rowStart,
      End: rowStart + columns - 1,
    }[event.key];
    if (target === undefined) return;
    event.preventDefault();
    buttons.current[target]?.focus();
  };

  return {
    focus: (index: number) => buttons.current[index]?.focus({ preventScroll: true }),
    item: (index: number) => ({
      ref: (button: HTMLElement | null) => {
        buttons.current[index] = button;
      },
      tabIndex: index === stop ? 0 : -1,
      onFocus: () => setMoved({ index, epoch }),
      onKeyDown: (event: KeyboardEvent) => walk(event, index),
    }),
  };
}
