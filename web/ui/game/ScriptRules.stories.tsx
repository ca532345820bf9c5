import type { Meta, StoryObj } from "@storybook/react-vite";
import { SCRIPT } from "../boards/script/samples";
import { ScriptRules } from "./ScriptRules";

const meta = {
  component: ScriptRules,
  args: { script: SCRIPT, source: "/source", open: true },
} satisfies Meta<typeof ScriptRules>;
export default meta;

type Story = StoryObj<typeof meta>;

export const Hidden: Story = {};
export const Unwritten: Story = { args: { script: { ...SCRIPT, rules: null, hidden: false } } };
