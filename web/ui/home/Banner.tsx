import type { ReactNode } from "react";
import { Button, LinkButton } from "../basics/Button";
import { classes } from "../classes";
import "./Banner.css";

interface BannerProps {
  /** Somebody is waiting for the reader. */
  urgent?: boolean;
  href: string;
  /** The words on the link. */
  action: string;
  onDismiss: () => void;
  children: ReactNode;
}

/** News from another page, with the way there. */
export function Banner({ urgent, href, action, onDismiss, children }: BannerProps) {
  return (
    <div className={classes("banner", urgent && "urgent")}>
      <p>{children}</p>
      <LinkButton small variant="primary" href={href}>
        {action}
      </LinkButton>
      <Button small variant="quiet" icon="close" aria-label="Dismiss" onClick={onDismiss} />
    </div>
  );
}
