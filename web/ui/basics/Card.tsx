import type { ReactNode } from "react";
import { classes } from "../classes";
import "./Card.css";

interface CardProps {
  title?: ReactNode;
  /** Shown opposite the title. */
  aside?: ReactNode;
  className?: string;
  children: ReactNode;
}

export function Card({ title, aside, className, children }: CardProps) {
  return (
    <section className={classes("card", className)}>
      {title && (
        <div className="row spread">
          <h2>{title}</h2>
          {aside}
        </div>
      )}
      {children}
    </section>
  );
}

/** A card that opens on demand. */
export function Disclosure({ title, open, children }: { title: string; open?: boolean; children: ReactNode }) {
  return (
    <details className="disclosure" open={open}>
      <summary>{title}</summary>
      <div className="stack tight">{children}</div>
    </details>
  );
}
