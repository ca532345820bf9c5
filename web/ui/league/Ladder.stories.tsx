import type { Meta, StoryObj } from "@storybook/react-vite";
import { Ladder } from "./Ladder";
import { opponents, standings } from "./samples";

const meta = {
  component: Ladder,
  args: { standings: standings(8), opponents, ownTeam: "team-3", isSolo: false },
} satisfies Meta<typeof Ladder>;
export default meta;

type Story = StoryObj<typeof meta>;

export const Small: Story = {};
export const Thousand: Story = { args: { standings: standings(1000), ownTeam: "team-700" } };
export const Solo: Story = { args: { isSolo: true } };
