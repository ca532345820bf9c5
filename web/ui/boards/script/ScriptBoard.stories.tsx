import type { Meta, StoryObj } from "@storybook/react-vite";
import { SEATED } from "../../samples";
import { ScriptBoard } from "./ScriptBoard";
import { bids, CHOICES, COLUMNS, DICE, EVERYTHING, FOUR, REVERSI, REVERSI_LEGAL, WORDS_GRID } from "./samples";

const meta = {
  component: ScriptBoard,
  decorators: [
    (Story) => (
      <div style={{ maxWidth: 720 }}>
        <Story />
      </div>
    ),
  ],
  args: { ...SEATED, state: null },
} satisfies Meta<typeof ScriptBoard>;
export default meta;

type Story = StoryObj<typeof meta>;

export const ConnectFour: Story = { args: { picture: FOUR, legal: COLUMNS } };
export const Hinted: Story = { args: { picture: FOUR, legal: COLUMNS, suggestion: "3" } };
export const Reversi: Story = { args: { picture: REVERSI, legal: REVERSI_LEGAL } };
export const Dice: Story = { args: { picture: DICE, legal: ["liar", ...bids(18).slice(3)] } };
export const Words: Story = { args: { picture: { parts: [WORDS_GRID, CHOICES] }, legal: ["cooperate", "defect"] } };
export const EveryShape: Story = { args: { picture: EVERYTHING, legal: ["play A♠", "play 10♥"] } };
export const NoPicture: Story = {
  args: { state: { heaps: [3, 4, 5], mover: 0, last: { heap: 2, taken: 1 } }, legal: ["take 1", "take 2"] },
};
