import type { ReactNode } from "react";
import { classes } from "../classes";
import "./Feedback.css";

interface NoticeProps {
  tone?: "info" | "warn" | "bad";
  /** The way on. */
  action?: ReactNode;
  children: ReactNode;
}

export function Notice({ tone = "info", action, children }: NoticeProps) {
  return (
    <div className={classes("notice", tone)} role={tone === "bad" ? "alert" : undefined}>
      <div>{children}</div>
      {action}
    </div>
  );
}

interface EmptyStateProps {
  title: string;
  /** Makes the title the page's heading, for a page that has nothing else. */
  page?: boolean;
  action?: ReactNode;
  children?: ReactNode;
}

export function EmptyState({ title, page, action, children }: EmptyStateProps) {
  return (
    <div className={classes("empty-state", page && "whole-page")}>
      {page ? <h1>{title}</h1> : <strong>{title}</strong>}
      {children && <p className="muted">{children}</p>}
      {action && <div className="row">{action}</div>}
    </div>
  );
}

export function Spinner({ children }: { children: ReactNode }) {
  return (
    <p className="spinner">
      <span aria-hidden="true" />
      {children}
    </p>
  );
}

export function Progress({ label, done, total }: { label: string; done: number; total: number }) {
  return (
    <label className="progress">
      <span className="muted">{label}</span>
      <progress value={done} max={Math.max(total, done, 1)} />
    </label>
  );
}
