const DOUBLE_TAP_MS = 400;
const FINGER_PX = 24;

/** A banner goes at the first tap, and a second would land on whatever is there by then, such as a board. */
export function swallowSecondTap(first: { clientX: number; clientY: number; detail: number }) {
  const isFromKeyboard = first.detail === 0;
  if (isFromKeyboard) return;
  const swallow = (second: MouseEvent) => {
    if (Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY) > FINGER_PX) return;
    second.preventDefault();
    second.stopPropagation();
  };
  window.addEventListener("click", swallow, { capture: true, signal: AbortSignal.timeout(DOUBLE_TAP_MS) });
}
