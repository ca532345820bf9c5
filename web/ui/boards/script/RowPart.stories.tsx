import type { Meta, StoryObj } from "@storybook/react-vite";
import { NAMES } from "../../samples";
import { RowPart } from "./RowPart";
import { CHOICES, hand, offerOf } from "./samples";

const meta = {
  component: RowPart,
  args: { row: hand(0, "You", "2", "5", ""), names: NAMES, offer: offerOf() },
} satisfies Meta<typeof RowPart>;
export default meta;

type Story = StoryObj<typeof meta>;

export const Dice: Story = {};
export const Buttons: Story = { args: { row: CHOICES, offer: offerOf("cooperate", "defect") } };
export const OutOfTurn: Story = { args: { row: CHOICES } };
