import type { Meta, StoryObj } from "@storybook/react-vite";
import { SeatsField } from "./SeatsField";

const meta = {
  component: SeatsField,
  args: { allowed: { fewest_seats: 1, most_seats: 6 }, value: null, onChange: () => {} },
} satisfies Meta<typeof SeatsField>;
export default meta;

type Story = StoryObj<typeof meta>;

export const Usual: Story = {};
export const Solo: Story = { args: { value: 1 } };
