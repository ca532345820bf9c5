import { BanMessage } from "@ui/account/BanMessage";
import { useEffect } from "react";
import { useSite } from "../shell/useSite";
import { useAppSelector } from "../store/store";

/** Heads every page for as long as the visitor is banned. */
export function BanNotice() {
  const ban = useAppSelector((state) => state.session.ban);
  const site = useSite();
  useEffect(() => {
    if (ban) window.scrollTo(0, 0);
  }, [ban]);
  return ban && <BanMessage message={ban} contact={site?.contact} />;
}
