import type { Meta, StoryObj } from "@storybook/react-vite";
import { Button, LinkButton } from "./Button";

const meta = { component: Button, args: { children: "Start match" } } satisfies Meta<typeof Button>;
export default meta;

type Story = StoryObj<typeof meta>;

export const Plain: Story = {};
export const Primary: Story = { args: { variant: "primary" } };
export const Quiet: Story = { args: { variant: "quiet" } };
export const Danger: Story = { args: { variant: "danger", children: "Resign" } };
export const Small: Story = { args: { small: true, icon: "play" } };
export const Busy: Story = { args: { busy: true } };
export const Disabled: Story = { args: { disabled: true } };
export const AsLink: Story = { render: () => <LinkButton href="#lobby">Lobby</LinkButton> };
