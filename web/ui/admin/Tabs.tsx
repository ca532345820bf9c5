import { Badge } from "../basics/Badge";
import { Link } from "../basics/Link";
import "./Tabs.css";

export interface Tab {
  href: string;
  label: string;
  /** How many things wait there. */
  waiting?: number;
}

interface TabsProps {
  label: string;
  tabs: readonly Tab[];
  /** The `href` of the tab in view. */
  current: string;
}

/** Links between the parts of one page. */
export function Tabs({ label, tabs, current }: TabsProps) {
  return (
    <nav className="tabs" aria-label={label}>
      {tabs.map(({ href, label, waiting }) => (
        <Link key={href} href={href} aria-current={href === current ? "page" : undefined}>
          {label} {!!waiting && <Badge tone="warn">{waiting}</Badge>}
        </Link>
      ))}
    </nav>
  );
}
