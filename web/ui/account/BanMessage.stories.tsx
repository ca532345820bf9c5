import type { Meta, StoryObj } from "@storybook/react-vite";
import { BanMessage } from "./BanMessage";

const meta = {
  component: BanMessage,
  args: {
    message: "An administrator has banned you from this site. The reason given is: Rude lobby titles",
    contact: "games@example.org",
  },
} satisfies Meta<typeof BanMessage>;
export default meta;

type Story = StoryObj<typeof meta>;

export const WithContact: Story = {};
export const WithNone: Story = { args: { contact: "" } };
