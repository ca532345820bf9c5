import { type ComponentProps, type MouseEvent, useEffect, useState } from "react";
import { Button } from "./Button";

const CONFIRMATION_MS = 1600;

/** The clipboard API is missing on plain HTTP, which is how a classroom's server is usually reached. */
async function copy(text: string, button: HTMLElement): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const area = Object.assign(document.createElement("textarea"), { value: text, className: "visually-hidden" });
    button.after(area);
    area.select();
    const copied = document.execCommand("copy");
    area.remove();
    button.focus();
    return copied;
  }
}

export function CopyButton({ text, children, ...button }: { text: string } & ComponentProps<typeof Button>) {
  const [outcome, setOutcome] = useState<"Copied" | "Not copied" | null>(null);
  useEffect(() => {
    if (!outcome) return;
    const timer = setTimeout(() => setOutcome(null), CONFIRMATION_MS);
    return () => clearTimeout(timer);
  }, [outcome]);
  const onClick = async (event: MouseEvent<HTMLElement>) =>
    setOutcome((await copy(text, event.currentTarget)) ? "Copied" : "Not copied");
  return (
    <Button icon={outcome ? (outcome === "Copied" ? "check" : "close") : "copy"} onClick={onClick} {...button}>
      {children && (outcome ?? children)}
    </Button>
  );
}
