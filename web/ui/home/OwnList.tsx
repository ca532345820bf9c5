import type { ReactNode } from "react";
import { Badge } from "../basics/Badge";
import { Link } from "../basics/Link";
import { classes } from "../classes";
import "./OwnList.css";

export interface OwnItem {
  href: string;
  title: string;
  detail: string;
  /** What it wants of the reader, such as "Your turn". */
  call?: string;
  picture?: ReactNode;
}

/** The reader's games or lobbies, each a link. */
export function OwnList({ label, items }: { label: string; items: readonly OwnItem[] }) {
  return (
    <ul className="plain-list own-list" aria-label={label}>
      {items.map(({ href, title, detail, call, picture }) => (
        <li key={href}>
          <Link href={href} className={classes(call && "calling")}>
            {picture && (
              <div className="own-picture" aria-hidden="true">
                {picture}
              </div>
            )}
            <div className="own-words">
              <strong>{title}</strong>
              <span className="muted small">{detail}</span>
            </div>
            {call && <Badge tone="warn">{call}</Badge>}
          </Link>
        </li>
      ))}
    </ul>
  );
}
