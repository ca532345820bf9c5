import type { Meta, StoryObj } from "@storybook/react-vite";
import { ignore } from "../samples";
import { Stepper } from "./Stepper";

const meta = {
  component: Stepper,
  decorators: [
    (Story) => (
      <div style={{ maxWidth: 420 }}>
        <Story />
      </div>
    ),
  ],
  args: { ply: 12, last: 40, playing: false, onSeek: ignore, onPlaying: ignore },
} satisfies Meta<typeof Stepper>;
export default meta;

type Story = StoryObj<typeof meta>;

export const Paused: Story = {};
export const Playing: Story = { args: { playing: true } };
export const AtTheEnd: Story = { args: { ply: 40 } };
