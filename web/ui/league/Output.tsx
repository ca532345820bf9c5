import { Scroller } from "../basics/Table";
import "./Output.css";

/** A program's code or its own words, exactly as they are. */
export function Output({ label, children }: { label: string; children: string }) {
  return (
    <Scroller label={label} className="output">
      <pre>{children}</pre>
    </Scroller>
  );
}
