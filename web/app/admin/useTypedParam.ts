import { useEffect, useEffectEvent, useState } from "react";
import { NavigationType, useNavigationType, useSearchParams } from "react-router";

/** A pause in typing, after which the address follows. */
const PAUSE_MS = 200;

/** Text that is typed into a field and kept in the address. `settled` is what the address has. */
export function useTypedParam(name: string) {
  const [params, setParams] = useSearchParams();
  const settled = params.get(name) ?? "";
  const [typed, setTyped] = useState(settled);

  // A link or the back button changes the field. The field's own echo must not, since more may have been typed.
  const isEcho = useNavigationType() === NavigationType.Replace;
  const [seen, setSeen] = useState(settled);
  if (seen !== settled) {
    setSeen(settled);
    if (!isEcho) setTyped(settled);
  }

  const settle = useEffectEvent(() => {
    const next = new URLSearchParams(params);
    if (typed) next.set(name, typed);
    else next.delete(name);
    setParams(next, { replace: true });
  });
  useEffect(() => {
    if (typed === settled) return;
    const timer = setTimeout(settle, PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed, settled]);

  return { typed, setTyped, settled: settled.trim() };
}
