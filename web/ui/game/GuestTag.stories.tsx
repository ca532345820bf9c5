import type { Meta, StoryObj } from "@storybook/react-vite";
import { GuestTag, GuestTagsContext } from "./GuestTag";

const meta = {
  component: GuestTag,
  decorators: [
    (Story) => (
      <GuestTagsContext value={true}>
        <Story />
      </GuestTagsContext>
    ),
  ],
  args: { player: { guest: true } },
} satisfies Meta<typeof GuestTag>;
export default meta;

type Story = StoryObj<typeof meta>;

export const Guest: Story = {};
