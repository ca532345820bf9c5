import { type ReactNode, useId } from "react";
import { Icon } from "./Icon";
import "./FileDrop.css";

/** A file input that fills its frame, so that a file can be dropped anywhere on it. */
export function FileDrop({
  label,
  children,
  onFile,
}: {
  label: string;
  children: ReactNode;
  onFile: (file: File) => void;
}) {
  const id = useId();
  return (
    <div className="file-drop">
      <Icon name="upload" />
      <label htmlFor={id}>{label}</label>
      <p className="muted small">{children}</p>
      <input
        id={id}
        type="file"
        onChange={({ target }) => {
          const file = target.files?.[0];
          if (file) onFile(file);
          // Otherwise choosing the same file again, once mended, would go unnoticed.
          target.value = "";
        }}
      />
    </div>
  );
}
