import type { ReactNode } from "react";
import { Link } from "./Link";
import "./SiteHeader.css";

export interface SiteLink {
  href: string;
  label: string;
}

interface SiteHeaderProps {
  links: readonly SiteLink[];
  /** The path of the page in view. */
  current: string;
  /** The visitor's own controls, at the far end. */
  children?: ReactNode;
}

export function SiteHeader({ links, current, children }: SiteHeaderProps) {
  return (
    <header className="site-header">
      <a className="skip-link" href="#content">
        Skip to the content
      </a>
      <Link className="wordmark" href="/">
        Parlor
      </Link>
      <nav aria-label="Main">
        {links.map(({ href, label }) => (
          <Link key={href} href={href} aria-current={href === current ? "page" : undefined}>
            {label}
          </Link>
        ))}
      </nav>
      <div className="site-visitor">{children}</div>
    </header>
  );
}
