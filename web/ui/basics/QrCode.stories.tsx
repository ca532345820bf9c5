import type { Meta, StoryObj } from "@storybook/react-vite";
import { QrCode } from "./QrCode";

const meta = { component: QrCode, args: { text: "https://example.org/join/kitten-sky-lamp" } } satisfies Meta<
  typeof QrCode
>;
export default meta;

type Story = StoryObj<typeof meta>;

export const Plain: Story = {};
export const Large: Story = { args: { size: 280 } };
