import type { Meta, StoryObj } from "@storybook/react-vite";
import { Badge } from "./Badge";

const meta = { component: Badge, args: { children: "Bot" } } satisfies Meta<typeof Badge>;
export default meta;

type Story = StoryObj<typeof meta>;

export const Plain: Story = {};
export const Good: Story = { args: { tone: "good", children: "Here" } };
export const Warning: Story = { args: { tone: "warn", children: "Away" } };
export const Bad: Story = { args: { tone: "bad", children: "Lost" } };
