import type { Meta, StoryObj } from "@storybook/react-vite";
import { NAMES } from "../samples";
import { LineChart } from "./LineChart";

const meta = {
  component: LineChart,
  decorators: [
    (Story) => (
      <div style={{ maxWidth: 440 }}>
        <Story />
      </div>
    ),
  ],
  args: { label: "Rating", series: [{ name: "minnow", values: [1500, 1620, 1580, 1660] }] },
} satisfies Meta<typeof LineChart>;
export default meta;

type Story = StoryObj<typeof meta>;

export const Plain: Story = {};
export const Partial: Story = { args: { length: 10, cursor: 2, flags: [{ series: 0, index: 1 }] } };
export const Several: Story = {
  args: { series: NAMES.map((name, seat) => ({ name, values: [246, 250 - 30 * seat, 270 - 60 * seat] })) },
};
