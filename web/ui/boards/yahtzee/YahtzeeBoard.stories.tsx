import type { Meta, StoryObj } from "@storybook/react-vite";
import { SEATED, YAHTZEE, YAHTZEE_LEGAL } from "../../samples";
import { YahtzeeBoard } from "./YahtzeeBoard";

const meta = {
  component: YahtzeeBoard,
  decorators: [
    (Story) => (
      <div style={{ maxWidth: 640 }}>
        <Story />
      </div>
    ),
  ],
  args: { ...SEATED, state: YAHTZEE },
} satisfies Meta<typeof YahtzeeBoard>;
export default meta;

type Story = StoryObj<typeof meta>;

export const Watching: Story = {};
export const ToMove: Story = { args: { legal: YAHTZEE_LEGAL } };
export const Over: Story = { args: { over: true } };
