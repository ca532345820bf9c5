import type { Meta, StoryObj } from "@storybook/react-vite";
import { SEATED } from "../../samples";
import { UTTT_SAMPLE } from "./sample";
import { UtttBoard } from "./UtttBoard";

const meta = {
  component: UtttBoard,
  decorators: [
    (Story) => (
      <div style={{ maxWidth: 560 }}>
        <Story />
      </div>
    ),
  ],
  args: { ...SEATED, state: UTTT_SAMPLE },
} satisfies Meta<typeof UtttBoard>;
export default meta;

type Story = StoryObj<typeof meta>;

export const Watching: Story = {};
export const ToMove: Story = { args: { legal: ["1,0;0,0", "1,0;1,1"] } };
export const Hinted: Story = { args: { legal: ["1,0;0,0", "1,0;1,1"], suggestion: "1,0;1,1" } };
