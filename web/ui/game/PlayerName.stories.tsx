import type { Meta, StoryObj } from "@storybook/react-vite";
import { PlayerName } from "./PlayerName";

const meta = { component: PlayerName, args: { player: { name: "guest-12" } } } satisfies Meta<typeof PlayerName>;
export default meta;

type Story = StoryObj<typeof meta>;

export const Person: Story = {};
export const Bot: Story = { args: { player: { name: "minnow", kind: "bot" }, href: "#profile" } };
export const LongName: Story = { args: { player: { name: "a team with a really very long name", kind: "bot" } } };
