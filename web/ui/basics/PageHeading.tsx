import type { ReactNode } from "react";
import "./PageHeading.css";

interface PageHeadingProps {
  /** A line of context above the title. */
  eyebrow?: ReactNode;
  title: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

export function PageHeading({ eyebrow, title, actions, children }: PageHeadingProps) {
  return (
    <div className="page-heading">
      <div>
        {eyebrow && <p className="muted">{eyebrow}</p>}
        <h1>{title}</h1>
        {children && <p className="muted">{children}</p>}
      </div>
      {actions && <div className="row">{actions}</div>}
    </div>
  );
}
