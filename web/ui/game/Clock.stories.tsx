import type { Meta, StoryObj } from "@storybook/react-vite";
import { Clock } from "./Clock";

const meta = { component: Clock, args: { ms: 30_000 } } satisfies Meta<typeof Clock>;
export default meta;

type Story = StoryObj<typeof meta>;

export const Resting: Story = {};
export const Running: Story = { args: { deadline: Date.now() + 30_000 } };
export const NearlyOut: Story = { args: { deadline: Date.now() + 3000, lowMs: 10_000 } };
export const LowTotal: Story = { args: { ms: 12_000, total: true, lowMs: 30_000 } };
