import { Checkbox } from "../basics/Field";

export type NotificationState = "on" | "off" | "blocked" | "insecure" | "unsupported";

const WHEN = "For when you are in another tab or window. Parlor has to stay open.";
const HINTS: Record<NotificationState, string> = {
  on: WHEN,
  off: WHEN,
  blocked: "Your browser blocks them for this site. You can allow them in its settings.",
  insecure: "Browsers allow them only on an address that begins with https.",
  unsupported: "This browser has none. On an iPhone, add Parlor to the home screen first.",
};

interface AlertSettingsProps {
  sound: boolean;
  notifications: NotificationState;
  onSound: (on: boolean) => void;
  onNotifications: (on: boolean) => void;
}

export function AlertSettings({ sound, notifications, onSound, onNotifications }: AlertSettingsProps) {
  return (
    <>
      <p className="muted">How this browser tells you that a game has begun or ended, or that it is your turn.</p>
      <Checkbox label="Play a sound" checked={sound} onChange={onSound} />
      <Checkbox
        label="Show a notification"
        hint={HINTS[notifications]}
        checked={notifications === "on"}
        disabled={notifications !== "on" && notifications !== "off"}
        onChange={onNotifications}
      />
    </>
  );
}
