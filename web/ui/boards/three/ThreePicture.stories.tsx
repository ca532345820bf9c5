import type { Meta, StoryObj } from "@storybook/react-vite";
import { THREE } from "../../samples";
import { ThreePicture } from "./ThreePicture";

const meta = {
  component: ThreePicture,
  decorators: [
    (Story) => (
      <div style={{ maxWidth: 160 }}>
        <Story />
      </div>
    ),
  ],
  args: { state: THREE },
} satisfies Meta<typeof ThreePicture>;
export default meta;

type Story = StoryObj<typeof meta>;

export const UnderWay: Story = {};
export const AtTheStart: Story = { args: { state: { number: 56, steps: [] } } };
