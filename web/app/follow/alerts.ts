import { stored } from "../storage";
import type { Tiding } from "../store/following";
import { notify } from "./notifications";
import { chime } from "./sound";

/** Every tab hears the same news. The first to raise an alert notes it here, and the others keep still. */
const lastAlert = stored("parlor.last-alert");
const SAME_NEWS_MS = 2000;
/** Hidden tabs wait for between one and two of these, so that a tab in sight goes first. */
const DEFERENCE_MS = 250;

/** Calls for the visitor's attention: with a sound, and with a notification if they are looking elsewhere. */
export function raiseAlert(tiding: Tiding) {
  const news = `${tiding.subject} ${tiding.kind}`;
  const raise = () => {
    lastAlert.set(`${Date.now()}|${news}`);
    chime(tiding.kind);
    if (!document.hasFocus()) notify(tiding);
  };
  if (!document.hidden) return raise();
  const heardAt = Date.now();
  const raiseUnlessRaised = () => {
    const [time, lastNews] = lastAlert.get()?.split("|") ?? [];
    if (lastNews !== news || heardAt - Number(time) > SAME_NEWS_MS) raise();
  };
  setTimeout(raiseUnlessRaised, DEFERENCE_MS * (1 + Math.random()));
}
