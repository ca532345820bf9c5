import type { Meta, StoryObj } from "@storybook/react-vite";
import { Link } from "./Link";

const meta = { component: Link, args: { href: "#rankings", children: "Rankings" } } satisfies Meta<typeof Link>;
export default meta;

type Story = StoryObj<typeof meta>;

export const Plain: Story = {};
