import type { Meta, StoryObj } from "@storybook/react-vite";
import { MEMBERS, NAMES, SEATED } from "../samples";
import { Clock } from "./Clock";
import { SeatList } from "./SeatList";

const meta = {
  component: SeatList,
  decorators: [
    (Story) => (
      <div style={{ maxWidth: 420 }}>
        <Story />
      </div>
    ),
  ],
  args: {
    turn: 0,
    seats: NAMES.map((name, seat) => ({ player: { name }, mark: SEATED.marks[seat], notes: ["1 win"] })),
  },
} satisfies Meta<typeof SeatList>;
export default meta;

type Story = StoryObj<typeof meta>;

export const Playing: Story = {};
export const Over: Story = { args: { turn: null, winner: 1 } };
export const Clocked: Story = {
  args: { seats: MEMBERS.map((player) => ({ player, notes: [], clock: <Clock ms={30_000} /> })) },
};
