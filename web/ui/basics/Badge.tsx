import type { ReactNode } from "react";
import { classes } from "../classes";
import "./Badge.css";

export function Badge({ tone, children }: { tone?: "good" | "warn" | "bad"; children: ReactNode }) {
  return <span className={classes("badge", tone)}>{children}</span>;
}
