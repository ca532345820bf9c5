import type { Meta, StoryObj } from "@storybook/react-vite";
import { ignore, SEATED, YAHTZEE, YAHTZEE_LEGAL } from "../../samples";
import { Scorecard } from "./Scorecard";

const meta = {
  component: Scorecard,
  decorators: [
    (Story) => (
      <div style={{ maxWidth: 640 }}>
        <Story />
      </div>
    ),
  ],
  args: { ...SEATED, state: YAHTZEE, onScore: ignore },
} satisfies Meta<typeof Scorecard>;
export default meta;

type Story = StoryObj<typeof meta>;

export const Watching: Story = {};
export const Hinted: Story = { args: { legal: YAHTZEE_LEGAL, suggestion: "score full-house" } };
export const FullTable: Story = {
  args: {
    names: ["Ada", "Bo", "guest-120", "guest-121", "The long-winded team 1", "The long-winded team 2"],
    state: { ...YAHTZEE, cards: [...YAHTZEE.cards, ...YAHTZEE.cards, ...YAHTZEE.cards] },
    mine: [1],
    housePlayed: [3],
  },
};
