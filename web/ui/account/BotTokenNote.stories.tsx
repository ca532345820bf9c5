import type { Meta, StoryObj } from "@storybook/react-vite";
import { BotTokenNote } from "./BotTokenNote";

const meta = { component: BotTokenNote } satisfies Meta<typeof BotTokenNote>;
export default meta;

export const Plain: StoryObj<typeof meta> = {};
