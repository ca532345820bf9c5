import { DeviceList } from "@ui/account/DeviceList";
import { Card } from "@ui/basics/Card";
import { ConfirmButton } from "@ui/basics/ConfirmButton";
import type { Device } from "@wire";
import { useAction } from "../hooks/useAction";
import { accounts } from "../net/commands";
import { Loaded } from "../shell/Loaded";
import { toasted } from "../store/messages";
import { useAppDispatch } from "../store/store";
import { deviceName } from "./deviceName";
import { accountReads } from "./reads";

/** This one first, and then the latest used. */
function listed(devices: Device[]) {
  const sorted = devices.toSorted((a, b) => Number(b.current) - Number(a.current) || b.used_at - a.used_at);
  return sorted.map((device) => ({ ...device, name: deviceName(device.user_agent) }));
}

export function DevicesCard() {
  const dispatch = useAppDispatch();
  const read = accountReads.useDevicesQuery();
  const { run, busy } = useAction();
  const end = async (command: () => Promise<void>, text: string) => {
    if (await run(command)) dispatch(toasted({ tone: "info", text }));
    // Even after a failure, which may mean that the device had already gone.
    read.refetch();
  };
  return (
    <Card title="Your devices">
      <Loaded what="devices" read={read}>
        {(devices) => (
          <>
            <DeviceList
              devices={listed(devices)}
              onEnd={({ id, name }) => end(() => accounts.endDevice(id), `${name} is signed out.`)}
            />
            {devices.length > 1 && (
              <div className="row">
                <ConfirmButton
                  busy={busy}
                  question="Sign out every other device?"
                  consequence="They stop working at once. This one stays signed in, and your bots keep their tokens."
                  onConfirm={() => end(accounts.endOtherDevices, "Your other devices are signed out.")}
                >
                  End all others
                </ConfirmButton>
              </div>
            )}
          </>
        )}
      </Loaded>
    </Card>
  );
}
