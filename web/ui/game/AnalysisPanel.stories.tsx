import type { Meta, StoryObj } from "@storybook/react-vite";
import { ticTacToe } from "../boards/tictactoe";
import { ANALYSIS, ignore, NAMES } from "../samples";
import { AnalysisPanel } from "./AnalysisPanel";

const meta = {
  component: AnalysisPanel,
  decorators: [
    (Story) => (
      <div style={{ maxWidth: 440 }}>
        <Story />
      </div>
    ),
  ],
  args: { analysis: ANALYSIS, positions: 3, names: NAMES, ply: 1, describe: ticTacToe.describe, onSeek: ignore },
} satisfies Meta<typeof AnalysisPanel>;
export default meta;

type Story = StoryObj<typeof meta>;

export const Blunder: Story = {};
export const Proven: Story = { args: { ply: 2 } };
export const Points: Story = {
  args: {
    names: ["guest-12"],
    analysis: {
      unit: "points",
      decisions: [],
      outlooks: [245.9, 260, 231].map((value) => ({ values: [value], exact: true, best: null })),
      splits: [{ expected: 245.9, luck: 6.1, mistakes: 21, score: 231 }],
    },
  },
};
