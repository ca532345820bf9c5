import type { Meta, StoryObj } from "@storybook/react-vite";
import { Button } from "../basics/Button";
import { Prompt } from "./Prompt";

const meta = { component: Prompt, args: { children: "You have offered a draw." } } satisfies Meta<typeof Prompt>;
export default meta;

type Story = StoryObj<typeof meta>;

export const News: Story = {};
export const Pressing: Story = {
  args: { pressing: true, children: "minnow offers a draw.", answers: <Button small>Decline</Button> },
};
