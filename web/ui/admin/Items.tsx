import type { ReactNode } from "react";
import "./Items.css";

export function Items({ label, children }: { label: string; children: ReactNode }) {
  return (
    <ul className="plain-list items" aria-label={label}>
      {children}
    </ul>
  );
}

interface ItemProps {
  title: ReactNode;
  /** Those that are false or empty are left out. */
  facts: readonly (string | false | null | undefined)[];
  actions?: ReactNode;
  children?: ReactNode;
}

/** One thing that an administrator looks after, with what can be done to it. */
export function Item({ title, facts, actions, children }: ItemProps) {
  return (
    <li>
      <div className="item-words">
        <div className="item-title">{title}</div>
        <p className="muted small">{facts.filter(Boolean).join(" · ")}</p>
        {children}
      </div>
      {actions && <div className="row">{actions}</div>}
    </li>
  );
}
