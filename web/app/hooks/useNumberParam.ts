import { useSearchParams } from "react-router";

/** A number from 1 in the address, such as `?page=2`. Null if it is missing or is anything else. */
export function useNumberParam(name: string): number | null {
  const [params] = useSearchParams();
  const text = params.get(name) ?? "";
  return /^[1-9]\d{0,6}$/.test(text) ? Number(text) : null;
}
