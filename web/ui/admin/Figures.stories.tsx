import type { Meta, StoryObj } from "@storybook/react-vite";

import { Figures } from "./Figures";

const meta = {
  component: Figures,
  args: {
    figures: [
      { label: "Accounts", value: 1204 },
      { label: "Database", value: "SQLite" },
    ],
  },
} satisfies Meta<typeof Figures>;
export default meta;

type Story = StoryObj<typeof meta>;

export const Plain: Story = {};
