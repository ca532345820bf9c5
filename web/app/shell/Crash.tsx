import { Button } from "@ui/basics/Button";
import { EmptyState } from "@ui/basics/Feedback";
import { Component, type ReactNode } from "react";

/** Catches a page that cannot be drawn, most often because the server was upgraded and its script is gone. */
export class Crash extends Component<{ children: ReactNode }, { failed: boolean }> {
  state = { failed: false };

  static getDerivedStateFromError() {
    return { failed: true };
  }

  render() {
    if (!this.state.failed) return this.props.children;
    const reload = (
      <Button variant="primary" onClick={() => location.reload()}>
        Reload
      </Button>
    );
    return (
      <EmptyState page title="This page could not be shown" action={reload}>
        Reloading usually mends it. Your games are safe on the server.
      </EmptyState>
    );
  }
}
