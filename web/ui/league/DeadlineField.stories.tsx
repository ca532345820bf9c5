import type { Meta, StoryObj } from "@storybook/react-vite";
import { DeadlineField } from "./DeadlineField";
import { NOON } from "./samples";

const meta = { component: DeadlineField, args: { value: NOON, onChange: () => {} } } satisfies Meta<
  typeof DeadlineField
>;
export default meta;

type Story = StoryObj<typeof meta>;

export const Chosen: Story = {};
export const Empty: Story = { args: { value: null } };
