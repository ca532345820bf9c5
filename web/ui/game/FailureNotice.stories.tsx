import type { Meta, StoryObj } from "@storybook/react-vite";
import { FailureNotice } from "./FailureNotice";

const meta = {
  component: FailureNotice,
  args: { failure: 'kalah.js, line 12, in play: TypeError: not a function (after the move "3")' },
} satisfies Meta<typeof FailureNotice>;
export default meta;

type Story = StoryObj<typeof meta>;

export const Thrown: Story = {};
