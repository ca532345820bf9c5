import type { Meta, StoryObj } from "@storybook/react-vite";
import { EntryGameItem } from "./EntryGameItem";
import { NOON } from "./samples";

const meta = {
  component: EntryGameItem,
  args: {
    href: "#",
    game: {
      id: "1",
      stage: "ladder",
      players: ["Noughty", "Crosspatch"],
      seat: 0,
      outcome: "loss",
      score: null,
      forfeit: "time",
      at: NOON,
    },
  },
} satisfies Meta<typeof EntryGameItem>;
export default meta;

type Story = StoryObj<typeof meta>;

export const Forfeit: Story = {};
