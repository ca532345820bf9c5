import type { Meta, StoryObj } from "@storybook/react-vite";
import { ignore } from "../samples";
import { ConfirmButton } from "./ConfirmButton";

const meta = {
  component: ConfirmButton,
  args: { children: "Resign", question: "Resign this game?", consequence: "It counts as a loss.", onConfirm: ignore },
} satisfies Meta<typeof ConfirmButton>;
export default meta;

type Story = StoryObj<typeof meta>;

export const Plain: Story = {};
export const Small: Story = { args: { small: true } };
