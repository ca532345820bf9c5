import type { Meta, StoryObj } from "@storybook/react-vite";
import { ignore } from "../samples";
import { MoveList } from "./MoveList";

const meta = {
  component: MoveList,
  decorators: [
    (Story) => (
      <div style={{ maxWidth: 420 }}>
        <Story />
      </div>
    ),
  ],
  args: { ruleset: "tictactoe", moves: ["0,0", "1,0", "0,1"], ply: 2, onSeek: ignore },
} satisfies Meta<typeof MoveList>;
export default meta;

type Story = StoryObj<typeof meta>;

export const Plain: Story = {};
export const Empty: Story = { args: { moves: [], ply: 0 } };
export const Automatic: Story = { args: { automatic: [2] } };
export const Yahtzee: Story = {
  args: { ruleset: "yahtzee", moves: ["dice 5,2,5,1,3", "roll 1,3,4", "dice 5,5,5,2,2", "score full-house"] },
};
export const Graded: Story = {
  args: {
    grades: new Map([
      [0, "best"],
      [1, "blunder"],
      [2, "inaccuracy"],
    ]),
  },
};
