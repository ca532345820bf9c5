import { useAppDispatch } from "../store/store";
import { rereadLeague } from "./reads";

/** Gives the function that reads again all that is in view of a league. */
export function useReread() {
  const dispatch = useAppDispatch();
  return () => void dispatch(rereadLeague());
}
