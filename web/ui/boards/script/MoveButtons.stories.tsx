import type { Meta, StoryObj } from "@storybook/react-vite";
import { MoveButtons } from "./MoveButtons";
import { bids, offerOf } from "./samples";

const meta = {
  component: MoveButtons,
  decorators: [
    (Story) => (
      <div style={{ maxWidth: 360 }}>
        <Story />
      </div>
    ),
  ],
  args: { moves: ["hit", "stand"], offer: offerOf("hit", "stand") },
} satisfies Meta<typeof MoveButtons>;
export default meta;

type Story = StoryObj<typeof meta>;

export const Few: Story = {};
export const Many: Story = { args: { moves: bids(30), offer: { ...offerOf(...bids(30)), suggestion: "bid 4 2" } } };
export const OutOfTurn: Story = { args: { offer: offerOf() } };
