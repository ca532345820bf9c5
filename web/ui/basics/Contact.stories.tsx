import type { Meta, StoryObj } from "@storybook/react-vite";

import { Contact } from "./Contact";

const meta = { component: Contact, args: { text: "games@school.example" } } satisfies Meta<typeof Contact>;
export default meta;

type Story = StoryObj<typeof meta>;

export const Email: Story = {};
export const Words: Story = { args: { text: "Ms Okafor, room 12" } };
