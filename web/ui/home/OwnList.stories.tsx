import type { Meta, StoryObj } from "@storybook/react-vite";
import { OwnList } from "./OwnList";

const meta = {
  component: OwnList,
  args: {
    label: "Your games",
    items: [
      { href: "#one", title: "Against Ann", detail: "Yahtzee", call: "Your turn" },
      { href: "#two", title: "Against minnow", detail: "Game of Three · waiting for minnow" },
    ],
  },
} satisfies Meta<typeof OwnList>;
export default meta;

type Story = StoryObj<typeof meta>;

export const Games: Story = {};
