import type { Meta, StoryObj } from "@storybook/react-vite";
import { Button } from "../basics/Button";
import { ignore, MEMBERS } from "../samples";
import { MemberList } from "./MemberList";

const meta = {
  component: MemberList,
  decorators: [
    (Story) => (
      <div style={{ maxWidth: 620 }}>
        <Story />
      </div>
    ),
  ],
  args: { members: MEMBERS, host: "a" },
} satisfies Meta<typeof MemberList>;
export default meta;

type Story = StoryObj<typeof meta>;

export const ForAWatcher: Story = {};
export const ForTheHost: Story = {
  args: { viewer: "a", lineup: { ids: ["b", "c"], onToggle: ignore }, actions: () => <Button small>Remove</Button> },
};
