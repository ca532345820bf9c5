import type { Meta, StoryObj } from "@storybook/react-vite";
import { ignore } from "../samples";
import { Banner } from "./Banner";

const meta = {
  component: Banner,
  args: { href: "#game", action: "Go to the game", onDismiss: ignore, children: "Yahtzee against Ann has begun." },
} satisfies Meta<typeof Banner>;
export default meta;

type Story = StoryObj<typeof meta>;

export const News: Story = {};
export const Urgent: Story = { args: { urgent: true, children: "It is your turn in Yahtzee against Ann." } };
