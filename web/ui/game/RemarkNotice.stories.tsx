import type { Meta, StoryObj } from "@storybook/react-vite";
import { RemarkNotice } from "./RemarkNotice";

const meta = { component: RemarkNotice, args: { remark: "practice" } } satisfies Meta<typeof RemarkNotice>;
export default meta;

type Story = StoryObj<typeof meta>;

export const Practice: Story = {};
export const Struck: Story = { args: { remark: "struck" } };
export const Unplayed: Story = { args: { remark: "unplayed" } };
