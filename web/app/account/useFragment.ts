import { useState } from "react";
import { useLocation } from "react-router";

/** Where the header's "Skip to content" leads. */
const SKIP_TARGET = "#content";

/** The address's fragment, with its `#`. Skipping to the content does not lose it. */
export function useFragment(): string {
  const { hash } = useLocation();
  const [fragment, setFragment] = useState(hash);
  if (hash !== fragment && hash !== SKIP_TARGET) setFragment(hash);
  return fragment;
}
