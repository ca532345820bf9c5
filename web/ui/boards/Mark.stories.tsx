import type { Meta, StoryObj } from "@storybook/react-vite";
import { Mark, Strike } from "./Mark";

const meta = {
  component: Mark,
  decorators: [
    (Story) => (
      <svg aria-hidden="true" width="120" viewBox="0 0 100 100">
        <Story />
      </svg>
    ),
  ],
  args: { mark: "X", x: 50, y: 50, radius: 30, weight: 10 },
} satisfies Meta<typeof Mark>;
export default meta;

type Story = StoryObj<typeof meta>;

export const Cross: Story = {};
export const Nought: Story = { args: { mark: "O" } };
export const JustPlayed: Story = { args: { fresh: true } };
export const Struck: Story = {
  render: () => (
    <Strike
      through={[
        { x: 20, y: 20 },
        { x: 80, y: 80 },
      ]}
      weight={5}
    />
  ),
};
