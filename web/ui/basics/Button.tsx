import type { ComponentProps } from "react";
import { classes } from "../classes";
import { Icon, type IconName } from "./Icon";
import { Link } from "./Link";
import "./Button.css";

interface Look {
  variant?: "primary" | "plain" | "quiet" | "danger";
  small?: boolean;
  icon?: IconName;
}

interface ButtonProps extends ComponentProps<"button">, Look {
  /** Its action is under way. */
  busy?: boolean;
}

/** A disabled button stays focusable, so that the keyboard keeps its place while the turn passes. */
export function Button({ variant, small, icon, busy, disabled, onClick, className, children, ...rest }: ButtonProps) {
  const inert = disabled || busy;
  return (
    <button
      type="button"
      className={classes("button", variant, small && "compact", !children && "icon-only", busy && "busy", className)}
      aria-disabled={inert || undefined}
      onClick={inert ? (event) => event.preventDefault() : onClick}
      {...rest}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

export function LinkButton({ variant, small, icon, children, ...rest }: ComponentProps<typeof Link> & Look) {
  return (
    <Link className={classes("button", variant, small && "compact")} {...rest}>
      {icon && <Icon name={icon} />}
      {children}
    </Link>
  );
}
