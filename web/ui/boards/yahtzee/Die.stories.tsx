import type { Meta, StoryObj } from "@storybook/react-vite";
import { Die } from "./Die";

const meta = {
  component: Die,
  decorators: [
    (Story) => (
      <svg aria-hidden="true" width="120" viewBox="-21 -21 42 42">
        <Story />
      </svg>
    ),
  ],
  args: { face: 5 },
} satisfies Meta<typeof Die>;
export default meta;

type Story = StoryObj<typeof meta>;

export const Loose: Story = {};
export const Held: Story = { args: { held: true } };
export const Blank: Story = { args: { face: 0 } };
