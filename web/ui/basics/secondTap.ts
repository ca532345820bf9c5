const DOUBLE_TAP_MS = 400;
const FINGER_PX = 24;

export type Tap = Pick<MouseEvent, "clientX" | "clientY" | "detail" | "timeStamp">;

/** For whatever goes at the first tap. A second would land on what is there by then, such as a board. */
export function swallowSecondTap(first: Tap) {
  const isFromKeyboard = first.detail === 0;
  if (isFromKeyboard || performance.now() - first.timeStamp > DOUBLE_TAP_MS) return;
  const swallow = (second: MouseEvent) => {
    if (Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY) > FINGER_PX) return;
    second.preventDefault();
    second.stopPropagation();
  };
  window.addEventListener("click", swallow, { capture: true, signal: AbortSignal.timeout(DOUBLE_TAP_MS) });
}
