import type { Meta, StoryObj } from "@storybook/react-vite";
import { CodeDrop } from "./CodeDrop";

const meta = { component: CodeDrop, args: { label: "Drop your bot here", onFiles: () => {} } } satisfies Meta<
  typeof CodeDrop
>;
export default meta;

type Story = StoryObj<typeof meta>;

export const Waiting: Story = {};
export const Sending: Story = { args: { busy: true } };
