import { Fragment } from "react";
import { classes } from "../classes";
import { capitalised } from "../text";
import { CopyButton } from "./CopyButton";
import { Scroller } from "./Table";
import "./CodeBlock.css";

interface CodeBlockProps {
  /** What it is, to tell its copy button from others: "the connect command". */
  label: string;
  /** Each line is a command, shown after a prompt that is not copied. */
  shell?: boolean;
  /** Its lines and indentation matter, so it scrolls sideways where a link or a command would wrap. */
  source?: boolean;
  children: string;
}

export function CodeBlock({ label, shell, source, children }: CodeBlockProps) {
  const text = <pre>{shell ? children.split("\n").map((line) => <Command key={line} line={line} />) : children}</pre>;
  return (
    <div className={classes("code-block", shell && "shell")}>
      {source ? <Scroller label={capitalised(label)}>{text}</Scroller> : text}
      <CopyButton text={children} small aria-label={`Copy ${label}`} />
    </div>
  );
}

/** A browser would break a line after a flag's dashes. */
function Command({ line }: { line: string }) {
  const pieces = line.split(/( --?[a-z][\w-]*)/).map((text, index) => ({ text, index, isFlag: index % 2 === 1 }));
  return (
    <span>
      {pieces.map(({ text, index, isFlag }) => (
        <Fragment key={index}>
          {isFlag ? " " : text}
          {isFlag && <span className="flag">{text.trim()}</span>}
        </Fragment>
      ))}
    </span>
  );
}
