import { classes } from "../classes";
import { CopyButton } from "./CopyButton";
import "./CodeBlock.css";

interface CodeBlockProps {
  /** What it is, to tell its copy button from others: "the connect command". */
  label: string;
  /** Each line is a command, shown after a prompt that is not copied. */
  shell?: boolean;
  children: string;
}

export function CodeBlock({ label, shell, children }: CodeBlockProps) {
  return (
    <div className={classes("code-block", shell && "shell")}>
      <pre>{shell ? children.split("\n").map((line) => <span key={line}>{line}</span>) : children}</pre>
      <CopyButton text={children} small aria-label={`Copy ${label}`} />
    </div>
  );
}
