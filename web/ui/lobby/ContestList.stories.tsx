import type { Meta, StoryObj } from "@storybook/react-vite";
import type { ContestSummary } from "@wire";
import { MEMBERS } from "../samples";
import { ContestList } from "./ContestList";

const FIRST: ContestSummary = {
  number: 1,
  state: "finished",
  format: "swiss",
  rated: true,
  players: 4,
  winners: MEMBERS.slice(0, 1),
  started_at: 1_700_000_000_000,
  ended_at: 1_700_000_600_000,
};

const meta = {
  component: ContestList,
  args: { contests: [FIRST], hrefOf: (number) => `#${number}` },
} satisfies Meta<typeof ContestList>;
export default meta;

type Story = StoryObj<typeof meta>;

export const One: Story = {};
export const EveryOutcome: Story = {
  args: {
    contests: [
      { ...FIRST, number: 5, state: "playing", winners: [], ended_at: null },
      { ...FIRST, number: 4, state: "stopped", winners: [] },
      { ...FIRST, number: 3, format: null, players: 2, winners: [], decision: "no_show" },
      { ...FIRST, number: 2, winners: MEMBERS.slice(0, 2) },
      FIRST,
    ],
  },
};
