import type { Meta, StoryObj } from "@storybook/react-vite";
import { ScriptPicture } from "./ScriptPicture";
import { DICE, FOUR, REVERSI } from "./samples";

const meta = {
  component: ScriptPicture,
  decorators: [
    (Story) => (
      <div style={{ maxWidth: 160 }}>
        <Story />
      </div>
    ),
  ],
  args: { moves: ["4", "4"] },
} satisfies Meta<typeof ScriptPicture>;
export default meta;

type Story = StoryObj<typeof meta>;

export const ConnectFour: Story = { args: { picture: FOUR } };
export const Reversi: Story = { args: { picture: REVERSI } };
export const Dice: Story = { args: { picture: DICE } };
export const NoPicture: Story = {};
