import type { Meta, StoryObj } from "@storybook/react-vite";
import { Output } from "./Output";

const meta = {
  component: Output,
  args: { label: "The code", children: "def choose(turn):\n    return turn['legal'][0]" },
} satisfies Meta<typeof Output>;
export default meta;

type Story = StoryObj<typeof meta>;

export const Code: Story = {};
