import type { Meta, StoryObj } from "@storybook/react-vite";
import { LeagueFields } from "./LeagueFields";
import { HOUSE_OPPONENTS } from "./opponents";
import { settings } from "./samples";

const meta = {
  component: LeagueFields,
  args: {
    settings,
    opponents: HOUSE_OPPONENTS,
    seats: { fewest_seats: 1, most_seats: 6 },
    isFrozen: false,
    onChange: () => {},
  },
} satisfies Meta<typeof LeagueFields>;
export default meta;

type Story = StoryObj<typeof meta>;

export const Open: Story = {};
export const Frozen: Story = { args: { isFrozen: true } };
