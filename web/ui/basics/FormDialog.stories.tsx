import type { Meta, StoryObj } from "@storybook/react-vite";
import { ignore } from "../samples";
import { FormDialog } from "./FormDialog";

const meta = {
  component: FormDialog,
  args: {
    title: "Pardon minnow?",
    action: "Pardon",
    onSubmit: async (): Promise<unknown> => null,
    onClose: ignore,
    children: <p>They can sign in again.</p>,
  },
} satisfies Meta<typeof FormDialog>;
export default meta;

type Story = StoryObj<typeof meta>;

export const Plain: Story = {};
export const Refusing: Story = {
  args: { variant: "danger", onSubmit: () => Promise.reject(new Error("There is no such player.")) },
};
