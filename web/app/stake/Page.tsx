import { PageHeading } from "@ui/basics/PageHeading";
import type { ReactNode } from "react";

export function Page({ children }: { children: ReactNode }) {
  return (
    <div className="stack">
      <PageHeading title="Tic-tac-toe for ether">
        A contract holds both stakes and judges the game. It is unaudited: stake only what you can lose.
      </PageHeading>
      {children}
    </div>
  );
}
