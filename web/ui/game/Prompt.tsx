import type { ReactNode } from "react";
import { swallowSecondTap } from "../basics/secondTap";
import { classes } from "../classes";
import "./Prompt.css";

interface PromptProps {
  /** It wants an answer, so a phone keeps it in sight. */
  pressing?: boolean;
  /** Buttons. */
  answers?: ReactNode;
  children: ReactNode;
}

/** News during a game, with what the viewer can do about it. */
export function Prompt({ pressing, answers, children }: PromptProps) {
  return (
    <div className={classes("prompt", pressing && "pressing")}>
      <p>{children}</p>
      {answers && (
        <div className="row" onClickCapture={swallowSecondTap}>
          {answers}
        </div>
      )}
    </div>
  );
}
