import type { Meta, StoryObj } from "@storybook/react-vite";
import { Button } from "./Button";
import { PageHeading } from "./PageHeading";

const meta = { component: PageHeading, args: { title: "Rankings" } } satisfies Meta<typeof PageHeading>;
export default meta;

type Story = StoryObj<typeof meta>;

export const Plain: Story = {};
export const Full: Story = {
  args: { eyebrow: "Yahtzee", children: "For accounts and their bots.", actions: <Button>Play</Button> },
};
