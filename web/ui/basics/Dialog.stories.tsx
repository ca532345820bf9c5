import type { Meta, StoryObj } from "@storybook/react-vite";
import { ignore } from "../samples";
import { Confirm, Dialog } from "./Dialog";

const meta = {
  component: Dialog,
  args: { title: "Your private host link", onClose: ignore, children: <p>Keep it off the projector.</p> },
} satisfies Meta<typeof Dialog>;
export default meta;

type Story = StoryObj<typeof meta>;

export const Plain: Story = {};
export const Confirming: Story = {
  render: () => (
    <Confirm title="Resign this game?" action="Resign" onConfirm={ignore} onClose={ignore}>
      It counts as a loss.
    </Confirm>
  ),
};
