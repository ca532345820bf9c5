import type { Meta, StoryObj } from "@storybook/react-vite";
import { Rules } from "./Rules";

const meta = { component: Rules, args: { ruleset: "uttt" } } satisfies Meta<typeof Rules>;
export default meta;

type Story = StoryObj<typeof meta>;

export const Ultimate: Story = {};
export const Jokers: Story = { args: { ruleset: "yahtzee-joker" } };
