import type { Meta, StoryObj } from "@storybook/react-vite";
import { ShortName } from "./ShortName";

const meta = { component: ShortName } satisfies Meta<typeof ShortName>;
export default meta;

type Story = StoryObj<typeof meta>;

export const Whole: Story = { args: { name: "minnow", short: "minnow" } };
export const Cut: Story = { args: { name: "The long-winded team 2", short: "The lo…team 2" } };
