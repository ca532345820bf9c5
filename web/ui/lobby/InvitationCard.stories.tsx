import type { Meta, StoryObj } from "@storybook/react-vite";
import { InvitationCard } from "./InvitationCard";

const meta = {
  component: InvitationCard,
  decorators: [
    (Story) => (
      <div style={{ maxWidth: 620 }}>
        <Story />
      </div>
    ),
  ],
  args: {
    code: "kitten sky lamp",
    watchUrl: "https://example.org/watch/1",
    invitation: {
      url: "https://example.org/join/kitten-sky-lamp",
      connect: 'parlor connect "kitten sky lamp" "python3 bot.py"',
      local_only: false,
    },
  },
} satisfies Meta<typeof InvitationCard>;
export default meta;

type Story = StoryObj<typeof meta>;

export const Open: Story = {};
export const Locked: Story = { args: { locked: true } };
export const NoGuests: Story = { args: { needsToken: true } };
export const OnLoopback: Story = {
  args: {
    hosting: true,
    invitation: { ...meta.args.invitation, url: "http://127.0.0.1:8080/join/kitten-sky-lamp", local_only: true },
  },
};
