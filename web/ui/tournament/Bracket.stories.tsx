import type { Meta, StoryObj } from "@storybook/react-vite";
import { CONTEST, ignore, TROUBLED_CONTEST } from "../samples";
import { Bracket } from "./Bracket";

const meta = { component: Bracket, args: { contest: CONTEST, onOpen: ignore } } satisfies Meta<typeof Bracket>;
export default meta;

type Story = StoryObj<typeof meta>;

export const Elimination: Story = {};
export const Swiss: Story = {
  args: { contest: { ...CONTEST, matches: CONTEST.matches.slice(0, 4).map((match) => ({ ...match, bracket: null })) } },
};
export const Troubled: Story = { args: { contest: TROUBLED_CONTEST } };
