import type { Meta, StoryObj } from "@storybook/react-vite";
import { ignore } from "../samples";
import { FileDrop } from "./FileDrop";

const meta = {
  component: FileDrop,
  args: { label: "Choose a file", children: "Up to 8 MB.", onFile: ignore },
} satisfies Meta<typeof FileDrop>;
export default meta;

type Story = StoryObj<typeof meta>;

export const Empty: Story = {};
