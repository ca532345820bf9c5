import { Button } from "@ui/basics/Button";
import type { ComponentProps } from "react";
import { useSingleAction } from "../hooks/useSingleAction";
import { download } from "../net/download";

interface DownloadButtonProps extends ComponentProps<typeof Button> {
  /** In the API. */
  path: string;
  fileName: string;
}

export function DownloadButton({ path, fileName, ...button }: DownloadButtonProps) {
  const { run, busy } = useSingleAction();
  return <Button icon="download" busy={busy} onClick={() => run(() => download(path, fileName))} {...button} />;
}
