import { useEffect } from "react";
import { setPageTitle } from "../shell/tab";
import { announced } from "../store/messages";
import { useAppDispatch } from "../store/store";

export function useTitle(title: string) {
  useEffect(() => setPageTitle(title), [title]);
}

/** Has screen readers say `text` whenever it changes. */
export function useAnnouncement(text: string) {
  const dispatch = useAppDispatch();
  useEffect(() => {
    if (text) dispatch(announced(text));
  }, [text, dispatch]);
}
