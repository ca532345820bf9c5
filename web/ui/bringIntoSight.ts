/** A ref for news that, on a phone, can be a screen away from its cause. It jumps, so there is no motion to reduce. */
export function bringIntoSight(element: HTMLElement | null) {
  element?.scrollIntoView({ block: "nearest" });
}
