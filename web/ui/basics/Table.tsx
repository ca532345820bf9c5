import type { ReactNode } from "react";
import { classes } from "../classes";
import "./Table.css";

interface ScrollerProps {
  label: string;
  className?: string;
  children: ReactNode;
}

/** Scrolls wide content by itself, so that the page never scrolls sideways. */
export function Scroller({ label, className, children }: ScrollerProps) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section className={classes("scroller", className)} aria-label={label} tabIndex={0}>
      {children}
    </section>
  );
}

/** Give cells that hold figures the class `number`. */
export function Table({ label, className, children }: ScrollerProps) {
  return (
    <Scroller label={label}>
      <table className={classes("table", className)}>{children}</table>
    </Scroller>
  );
}
