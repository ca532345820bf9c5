import type { Meta, StoryObj } from "@storybook/react-vite";
import { NOUGHTS, NOUGHTS_WON, SEATED } from "../../samples";
import { diagram } from "../diagram";
import { TicTacToeBoard } from "./TicTacToeBoard";

const meta = {
  component: TicTacToeBoard,
  decorators: [
    (Story) => (
      <div style={{ maxWidth: 420 }}>
        <Story />
      </div>
    ),
  ],
  args: { ...SEATED, state: NOUGHTS },
} satisfies Meta<typeof TicTacToeBoard>;
export default meta;

type Story = StoryObj<typeof meta>;

export const ToMove: Story = { args: { legal: ["0,2", "1,2"] } };
export const Won: Story = { args: { state: NOUGHTS_WON, turn: null, moves: ["0,2"] } };
export const FiveByFive: Story = {
  args: { state: { size: 5, run: 4, cells: diagram("..... .XO.. ..X.. ...O. ....."), line: null } },
};
