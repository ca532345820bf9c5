import type { Meta, StoryObj } from "@storybook/react-vite";
import { DeviceList } from "./DeviceList";

const MARCH = Date.UTC(2026, 2, 3);
const here = {
  id: "a",
  name: "Firefox on Windows",
  signed_in_at: MARCH,
  used_at: MARCH,
  boards_only: false,
  current: true,
};

const meta = { component: DeviceList, args: { devices: [here], onEnd: () => {} } } satisfies Meta<typeof DeviceList>;
export default meta;

type Story = StoryObj<typeof meta>;

export const Alone: Story = {};
export const Several: Story = {
  args: {
    devices: [
      here,
      { ...here, id: "b", name: "Safari on iOS", current: false },
      { ...here, id: "c", name: "curl", signed_in_at: null, boards_only: true, current: false },
    ],
  },
};
