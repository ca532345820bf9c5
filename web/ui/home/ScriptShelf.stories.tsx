import type { Meta, StoryObj } from "@storybook/react-vite";
import { BUNDLED } from "../boards/script/bundled";
import { SCRIPT } from "../boards/script/samples";
import { ignore } from "../samples";
import { range } from "../text";
import { ScriptShelf } from "./ScriptShelf";

const FOUR = [...BUNDLED.keys()].map((name) => ({ ...SCRIPT, name, title: name }));
const OWN = range(10).map((week) => ({ ...SCRIPT, name: `week-${week}`, title: `The game of week ${week + 1}` }));

const meta = {
  component: ScriptShelf,
  args: { scripts: FOUR, onChoose: ignore },
} satisfies Meta<typeof ScriptShelf>;
export default meta;

type Story = StoryObj<typeof meta>;

export const Bundled: Story = {};
export const Many: Story = { args: { scripts: [...FOUR, ...OWN] } };
