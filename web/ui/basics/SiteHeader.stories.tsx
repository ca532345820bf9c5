import type { Meta, StoryObj } from "@storybook/react-vite";
import { Button } from "./Button";
import { SiteHeader } from "./SiteHeader";

const meta = {
  component: SiteHeader,
  args: {
    name: "Parlor",
    current: "#play",
    links: [
      { href: "#play", label: "Play" },
      { href: "#watch", label: "Watch" },
    ],
  },
} satisfies Meta<typeof SiteHeader>;
export default meta;

type Story = StoryObj<typeof meta>;

export const Plain: Story = {};
export const Named: Story = { args: { name: "Hillside School Games Club" } };
export const SignedOut: Story = { args: { children: <Button>Sign in</Button> } };
