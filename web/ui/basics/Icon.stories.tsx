import type { Meta, StoryObj } from "@storybook/react-vite";
import { Icon } from "./Icon";

const meta = { component: Icon, args: { name: "play" } } satisfies Meta<typeof Icon>;
export default meta;

type Story = StoryObj<typeof meta>;

export const Play: Story = {};
export const Download: Story = { args: { name: "download" } };
