import type { Meta, StoryObj } from "@storybook/react-vite";
import { UTTT_SAMPLE } from "../boards/uttt/sample";
import { UtttBoard } from "../boards/uttt/UtttBoard";
import { SEATED } from "../samples";
import { GameLayout } from "./GameLayout";
import { Rules } from "./Rules";

const meta = {
  component: GameLayout,
  args: {
    eyebrow: "Ultimate Tic-Tac-Toe",
    status: "Your move, in the middle-left board",
    board: <UtttBoard {...SEATED} state={UTTT_SAMPLE} />,
    children: <Rules ruleset="uttt" />,
  },
} satisfies Meta<typeof GameLayout>;
export default meta;

type Story = StoryObj<typeof meta>;

export const Playing: Story = {};
