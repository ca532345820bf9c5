import type { Meta, StoryObj } from "@storybook/react-vite";
import { NAMES } from "../samples";
import { ClockStrip } from "./ClockStrip";

const clocks = NAMES.map((name, seat) => ({
  seat,
  name,
  clock: { ms: 12_000 + seat * 90_000, total: true, lowMs: 30_000 },
}));

const meta = { component: ClockStrip, args: { clocks } } satisfies Meta<typeof ClockStrip>;
export default meta;

export const OnAPhone: StoryObj<typeof meta> = { globals: { viewport: { value: "mobile1" } } };
