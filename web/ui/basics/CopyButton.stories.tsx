import type { Meta, StoryObj } from "@storybook/react-vite";
import { CopyButton } from "./CopyButton";

const meta = { component: CopyButton, args: { text: "kitten sky lamp" } } satisfies Meta<typeof CopyButton>;
export default meta;

type Story = StoryObj<typeof meta>;

export const Worded: Story = { args: { children: "Copy link" } };
export const IconOnly: Story = { args: { "aria-label": "Copy the code" } };
