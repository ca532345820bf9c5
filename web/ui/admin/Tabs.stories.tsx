import type { Meta, StoryObj } from "@storybook/react-vite";

import { Tabs } from "./Tabs";

const meta = {
  component: Tabs,
  args: {
    label: "Administration",
    current: "#players",
    tabs: [
      { href: "#reports", label: "Reports", waiting: 3 },
      { href: "#players", label: "Players" },
    ],
  },
} satisfies Meta<typeof Tabs>;
export default meta;

type Story = StoryObj<typeof meta>;

export const Plain: Story = {};
