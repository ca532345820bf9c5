import { Button } from "@ui/basics/Button";
import { Dialog } from "@ui/basics/Dialog";
import { AlertSettings } from "@ui/home/AlertSettings";
import { useState } from "react";
import { useAction } from "../hooks/useAction";
import { notificationState, setNotifications } from "./notifications";
import { chime, isSoundOn, setSoundOn } from "./sound";

export function AlertsButton() {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button variant="quiet" icon="bell" aria-label="Sound and notifications" onClick={() => setOpen(true)} />
      {open && <AlertsDialog onClose={() => setOpen(false)} />}
    </>
  );
}

function AlertsDialog({ onClose }: { onClose: () => void }) {
  const { run } = useAction();
  const [sound, setSound] = useState(isSoundOn);
  const [notifications, setShownState] = useState(notificationState);
  const changeSound = (on: boolean) => {
    setSoundOn(on);
    setSound(on);
    chime("turn");
  };
  const changeNotifications = async (on: boolean) => {
    // The box follows the click at once, and then whatever the browser allows.
    setShownState(on ? "on" : "off");
    await run(() => setNotifications(on));
    setShownState(notificationState());
  };
  return (
    <Dialog title="Sound and notifications" onClose={onClose}>
      <AlertSettings
        sound={sound}
        notifications={notifications}
        onSound={changeSound}
        onNotifications={changeNotifications}
      />
    </Dialog>
  );
}
