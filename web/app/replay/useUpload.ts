import { useEffect, useState } from "react";
import { findUpload, type Opened } from "./keptUploads";

/** The upload that is kept under `key`: undefined while it is looked for, and null if there is none. */
export function useUpload(key: string | null): Opened | null | undefined {
  const [found, setFound] = useState<{ key: string; opened: Opened | null } | null>(null);
  useEffect(() => {
    if (!key) return;
    let wanted = true;
    findUpload(key).then((opened) => wanted && setFound({ key, opened }));
    return () => {
      wanted = false;
    };
  }, [key]);

  if (!key) return null;
  return found?.key === key ? found.opened : undefined;
}
