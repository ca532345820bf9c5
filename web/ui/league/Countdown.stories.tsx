import type { Meta, StoryObj } from "@storybook/react-vite";
import { Countdown } from "./Countdown";

const meta = {
  component: Countdown,
  args: { label: "Deadline", until: Date.now() + 300_000_000, skewMs: 0 },
} satisfies Meta<typeof Countdown>;
export default meta;

type Story = StoryObj<typeof meta>;

export const Days: Story = {};
export const Minutes: Story = { args: { until: Date.now() + 600_000 } };
export const Passed: Story = { args: { until: Date.now() - 1000 } };
