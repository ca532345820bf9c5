import type { Meta, StoryObj } from "@storybook/react-vite";
import { ignore } from "../samples";
import { AlertSettings } from "./AlertSettings";

const meta = {
  component: AlertSettings,
  args: { sound: true, notifications: "off", onSound: ignore, onNotifications: ignore },
} satisfies Meta<typeof AlertSettings>;
export default meta;

type Story = StoryObj<typeof meta>;

export const Usual: Story = {};
export const Blocked: Story = { args: { notifications: "blocked" } };
export const OverPlainHttp: Story = { args: { notifications: "insecure" } };
