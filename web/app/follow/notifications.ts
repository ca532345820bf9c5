import type { NotificationState } from "@ui/home/AlertSettings";
import { stored } from "../storage";
import type { Tiding } from "../store/following";

/** The browser's permission alone is not enough, since a page cannot give that back. */
const storedWish = stored("parlor.notify");
/** Phones show notifications only through a service worker. */
const WORKER = "/notifications.js";

export function notificationState(): NotificationState {
  if (!window.isSecureContext) return "insecure";
  if (!window.Notification || !navigator.serviceWorker) return "unsupported";
  if (Notification.permission === "denied") return "blocked";
  return Notification.permission === "granted" && storedWish.get() ? "on" : "off";
}

export async function setNotifications(on: boolean) {
  storedWish.set(on ? "yes" : null);
  if (!on || (await Notification.requestPermission()) !== "granted") return;
  await navigator.serviceWorker.register(WORKER);
}

export async function notify({ subject, headline, text, href }: Tiding) {
  if (notificationState() !== "on") return;
  try {
    const worker = await navigator.serviceWorker.register(WORKER);
    // One that merely replaces another with its tag would come in silence.
    for (const earlier of await worker.getNotifications({ tag: subject })) earlier.close();
    await worker.showNotification(headline, { body: text, tag: subject, icon: "/icon-192.png", data: href });
  } catch {
    // The banner and the tab's title say it too.
  }
}

/** Calls `go` with the path of each notification that is clicked. Returns the function that stops this. */
export function onNotificationClick(go: (href: string) => void): () => void {
  const listen = (event: MessageEvent<string>) => go(event.data);
  navigator.serviceWorker?.addEventListener("message", listen);
  return () => navigator.serviceWorker?.removeEventListener("message", listen);
}
