import type { Meta, StoryObj } from "@storybook/react-vite";
import { Check } from "./Check";
import { entry } from "./samples";

const meta = { component: Check, args: { entry: entry(3, "failed") } } satisfies Meta<typeof Check>;
export default meta;

type Story = StoryObj<typeof meta>;

export const Failed: Story = {};
export const Queued: Story = { args: { entry: entry(3, "queued") } };
export const Ready: Story = { args: { entry: entry(3) } };
