import type { Meta, StoryObj } from "@storybook/react-vite";
import { BotLog } from "./BotLog";

const meta = {
  component: BotLog,
  args: {
    logs: [
      { seat: 0, ply: 0, text: "depth 9, value 0" },
      { seat: 0, ply: 2, text: "depth 7, value 1" },
      { seat: 0, ply: 4, text: "It ran out of time." },
    ],
    ply: 3,
    last: 4,
  },
} satisfies Meta<typeof BotLog>;
export default meta;

type Story = StoryObj<typeof meta>;

export const Midway: Story = {};
export const AtTheEnd: Story = { args: { ply: 4, names: ["Noughty", "Crosspatch"] } };
