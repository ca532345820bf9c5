import type { ReactNode } from "react";
import { classes } from "../classes";
import { Link } from "./Link";
import "./SiteHeader.css";

/** A name with more letters than this is set smaller, and has a line of its own on a phone. */
const SHORT_NAME = 8;

export interface SiteLink {
  href: string;
  label: string;
}

interface SiteHeaderProps {
  name: string;
  links: readonly SiteLink[];
  /** The path of the page in view. */
  current: string;
  /** The visitor's own controls, at the far end. */
  children?: ReactNode;
}

export function SiteHeader({ name, links, current, children }: SiteHeaderProps) {
  return (
    <header className={classes("site-header", name.length > SHORT_NAME && "long-name")}>
      <a className="skip-link" href="#content">
        Skip to the content
      </a>
      <Link className="wordmark" href="/">
        {name}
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
