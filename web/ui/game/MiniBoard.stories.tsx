import type { Meta, StoryObj } from "@storybook/react-vite";
import { UTTT_SAMPLE } from "../boards/uttt/sample";
import { MEMBERS } from "../samples";
import { MiniBoard } from "./MiniBoard";

const meta = {
  component: MiniBoard,
  decorators: [
    (Story) => (
      <div style={{ maxWidth: 140 }}>
        <Story />
      </div>
    ),
  ],
  args: {
    href: "#game",
    game: { ruleset: "uttt", state: UTTT_SAMPLE, moves: [], turn: 0, first_mark: "x", players: MEMBERS.slice(0, 2) },
  },
} satisfies Meta<typeof MiniBoard>;
export default meta;

type Story = StoryObj<typeof meta>;

export const InPlay: Story = {};
