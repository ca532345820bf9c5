import type { Meta, StoryObj } from "@storybook/react-vite";
import { SEATED, YAHTZEE, YAHTZEE_LEGAL } from "../../samples";
import { DiceTray } from "./DiceTray";

const meta = {
  component: DiceTray,
  decorators: [
    (Story) => (
      <div style={{ maxWidth: 640 }}>
        <Story />
      </div>
    ),
  ],
  args: { ...SEATED, state: YAHTZEE },
} satisfies Meta<typeof DiceTray>;
export default meta;

type Story = StoryObj<typeof meta>;

export const Watching: Story = {};
export const ToRoll: Story = { args: { legal: YAHTZEE_LEGAL } };
export const Hinted: Story = { args: { legal: YAHTZEE_LEGAL, suggestion: "roll 3,4" } };
