import { type ChangeEvent, type DragEvent, useId, useRef, useState } from "react";
import { Button } from "../basics/Button";
import { Icon } from "../basics/Icon";
import { classes } from "../classes";
import { fromDrop, fromInput, type PickedFile } from "./picked";
import "../basics/FileDrop.css";
import "./CodeDrop.css";

/** React's types do not know this attribute. */
const TAKES_A_FOLDER = { webkitdirectory: "" };

interface CodeDropProps {
  label: string;
  /** The last files are still on their way. */
  busy?: boolean;
  /** A dropped folder takes a moment to list. */
  onFiles: (files: Promise<PickedFile[]>) => void;
}

/** Takes a file, several files, a folder or a zip, dropped or chosen. */
export function CodeDrop({ label, busy, onFiles }: CodeDropProps) {
  const id = useId();
  const folderInput = useRef<HTMLInputElement>(null);
  const [isOver, setOver] = useState(false);

  const choose = ({ target }: ChangeEvent<HTMLInputElement>) => {
    if (target.files?.length) onFiles(Promise.resolve(fromInput(target.files)));
    // Otherwise choosing the same file again, once mended, would go unnoticed.
    target.value = "";
  };
  const hover = (event: DragEvent) => {
    event.preventDefault();
    setOver(true);
  };
  const drop = (event: DragEvent) => {
    event.preventDefault();
    setOver(false);
    onFiles(fromDrop(event.dataTransfer));
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the inputs inside it do the same by keyboard
    <div
      className={classes("file-drop code-drop", isOver && "over")}
      onDragOver={hover}
      onDragLeave={() => setOver(false)}
      onDrop={drop}
    >
      <Icon name="upload" />
      <label htmlFor={id}>{label}</label>
      <p className="muted small">
        {busy ? "Sending…" : "Or click to choose it: a file, several, or a zip, up to 8\u00a0MiB."}
      </p>
      <input id={id} type="file" multiple onChange={choose} />
      <Button small busy={busy} onClick={() => folderInput.current?.click()}>
        Choose a folder
      </Button>
      <input ref={folderInput} type="file" hidden onChange={choose} {...TAKES_A_FOLDER} />
    </div>
  );
}
