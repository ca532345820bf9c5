import type { Meta, StoryObj } from "@storybook/react-vite";
import { SEATED } from "../../samples";
import { diagram } from "../diagram";
import { UTTT_SAMPLE } from "./sample";
import { UtttPicture } from "./UtttPicture";

const meta = {
  component: UtttPicture,
  decorators: [
    (Story) => (
      <div style={{ maxWidth: 320 }}>
        <Story />
      </div>
    ),
  ],
  args: { ...SEATED, state: UTTT_SAMPLE },
} satisfies Meta<typeof UtttPicture>;
export default meta;

type Story = StoryObj<typeof meta>;

export const OneBoard: Story = {};
export const AnyBoard: Story = { args: { state: { ...UTTT_SAMPLE, next: null } } };
export const Aiming: Story = { args: { aimedAt: 2 } };
export const Won: Story = {
  args: { turn: null, state: { ...UTTT_SAMPLE, winners: diagram(".X. OOO X.."), line: [3, 4, 5] } },
};
