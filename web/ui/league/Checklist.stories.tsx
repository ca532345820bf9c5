import type { Meta, StoryObj } from "@storybook/react-vite";
import { Checklist } from "./Checklist";
import { HOUSE_OPPONENTS, OPPONENTS_WORDING } from "./opponents";

const meta = {
  component: Checklist,
  args: { ...OPPONENTS_WORDING, choices: HOUSE_OPPONENTS, value: ["house:easy"], onChange: () => {} },
} satisfies Meta<typeof Checklist>;
export default meta;

type Story = StoryObj<typeof meta>;

export const Plain: Story = {};
