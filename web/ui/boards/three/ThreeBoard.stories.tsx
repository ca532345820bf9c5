import type { Meta, StoryObj } from "@storybook/react-vite";
import { SEATED, THREE } from "../../samples";
import { ThreeBoard } from "./ThreeBoard";

const meta = {
  component: ThreeBoard,
  decorators: [
    (Story) => (
      <div style={{ maxWidth: 560 }}>
        <Story />
      </div>
    ),
  ],
  args: { ...SEATED, state: THREE },
} satisfies Meta<typeof ThreeBoard>;
export default meta;

type Story = StoryObj<typeof meta>;

export const Watching: Story = {};
export const Hinted: Story = { args: { legal: ["-1", "0", "+1"], suggestion: "0" } };
export const Lost: Story = {
  args: { turn: null, state: { ...THREE, steps: [{ seat: 0, input: 56, action: 0, output: null }] } },
};
