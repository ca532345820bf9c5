import type { Meta, StoryObj } from "@storybook/react-vite";
import { Interval } from "./Interval";

const meta = {
  component: Interval,
  args: { record: { rating: 1550, margin: 40 }, scale: { low: 1200, high: 1800 } },
} satisfies Meta<typeof Interval>;
export default meta;

type Story = StoryObj<typeof meta>;

export const Settled: Story = {};
export const New: Story = { args: { record: { rating: 1500, margin: 350 } } };
