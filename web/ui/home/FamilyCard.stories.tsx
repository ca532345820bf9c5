import type { Meta, StoryObj } from "@storybook/react-vite";
import { three } from "../boards/three";
import { uttt } from "../boards/uttt";
import { ignore } from "../samples";
import { FamilyCard } from "./FamilyCard";

const meta = {
  component: FamilyCard,
  decorators: [
    (Story) => (
      <div style={{ maxWidth: 300 }}>
        <Story />
      </div>
    ),
  ],
  args: { family: uttt, onPlay: ignore, onCreate: ignore, onOptions: ignore },
} satisfies Meta<typeof FamilyCard>;
export default meta;

type Story = StoryObj<typeof meta>;

export const Ready: Story = {};
export const Busy: Story = { args: { family: three, busy: true } };
