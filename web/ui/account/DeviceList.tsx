import { Badge } from "../basics/Badge";
import { ConfirmButton } from "../basics/ConfirmButton";
import { day } from "../text";
import "./DeviceList.css";

export interface DeviceItem {
  id: string;
  /** Such as "Firefox on Windows". */
  name: string;
  signed_in_at: number | null;
  used_at: number;
  boards_only: boolean;
  current: boolean;
}

interface DeviceListProps {
  devices: readonly DeviceItem[];
  onEnd: (device: DeviceItem) => void;
}

function history({ signed_in_at, used_at, boards_only, current }: DeviceItem): string[] {
  const facts = [
    boards_only && "Tic-tac-toe API only",
    signed_in_at !== null && `Signed in ${day(signed_in_at)}`,
    current ? "In use now" : `Last used ${day(used_at)}`,
  ];
  return facts.filter((fact) => fact !== false);
}

/** The places where an account is signed in. */
export function DeviceList({ devices, onEnd }: DeviceListProps) {
  return (
    <ul className="plain-list device-list" aria-label="Devices">
      {devices.map((device) => (
        <li key={device.id}>
          <div>
            <strong>{device.name}</strong>
            <span className="device-history muted small">
              {history(device).map((fact) => (
                <span key={fact}>{fact}</span>
              ))}
            </span>
          </div>
          {device.current ? (
            <Badge tone="good">This device</Badge>
          ) : (
            <ConfirmButton
              small
              aria-label={`End the sign-in of ${device.name}`}
              question={`Sign out ${device.name}?`}
              consequence="It stops working at once, until someone signs in there again."
              onConfirm={() => onEnd(device)}
            >
              End sign-in
            </ConfirmButton>
          )}
        </li>
      ))}
    </ul>
  );
}
