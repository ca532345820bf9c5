import { swallowSecondTap } from "@ui/basics/secondTap";
import { Banner } from "@ui/home/Banner";
import { useEffect, useSyncExternalStore } from "react";
import { useLocation, useNavigate } from "react-router";
import { setTabCall } from "../shell/tab";
import { isSaidAt, tidingWent } from "../store/following";
import { useAppDispatch, useAppSelector } from "../store/store";
import { onNotificationClick } from "./notifications";
import { isPressing, isTurnOf } from "./ownGames";
import { YOUR_MOVE } from "./tidings";

/** More would cover a phone's screen. The rest come as these go. */
const MOST_SHOWN = 2;

/** Tells the visitor what waits for them elsewhere, in banners and in the browser's tab. */
export function Tidings() {
  const dispatch = useAppDispatch();
  const navigate = useNavigate();
  const { pathname } = useLocation();
  const inSight = useInSight();
  const tidings = useAppSelector((state) => state.following.tidings);
  const hasTurn = useHasTurn();

  // Seeing its page settles a tiding. Only a move settles a turn.
  useEffect(() => {
    const seen = tidings.filter((tiding) => inSight && isSaidAt(tiding, pathname) && tiding.kind !== "turn");
    for (const { subject } of seen) dispatch(tidingWent(subject));
  }, [tidings, pathname, inSight, dispatch]);

  const unseen = tidings.find((tiding) => !inSight || !isSaidAt(tiding, pathname));
  const call = hasTurn ? YOUR_MOVE : (unseen?.headline ?? null);
  useEffect(() => setTabCall(call), [call]);
  useEffect(() => onNotificationClick((href) => href !== location.pathname && navigate(href)), [navigate]);

  const shown = tidings
    .filter((tiding) => !isSaidAt(tiding, pathname))
    .toSorted((one, other) => Number(other.kind === "turn") - Number(one.kind === "turn"))
    .slice(0, MOST_SHOWN);
  if (shown.length === 0) return null;
  return (
    <section className="stack tight" aria-label="News for you" onClickCapture={swallowSecondTap}>
      {shown.map(({ subject, kind, text, href, action }) => (
        <Banner
          key={subject}
          urgent={kind === "turn"}
          href={href}
          action={action}
          onDismiss={() => dispatch(tidingWent(subject))}
        >
          {text}
        </Banner>
      ))}
    </section>
  );
}

function useHasTurn() {
  return useAppSelector(({ session: { me }, following }) =>
    Object.values(following.games).some((game) => me && isPressing(game, me.id) && isTurnOf(game, me.id)),
  );
}

function onVisibilityChange(listener: () => void) {
  document.addEventListener("visibilitychange", listener);
  return () => document.removeEventListener("visibilitychange", listener);
}

const useInSight = () => useSyncExternalStore(onVisibilityChange, () => !document.hidden);
