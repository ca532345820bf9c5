import type { Meta, StoryObj } from "@storybook/react-vite";
import { ContactLine } from "./ContactLine";

const meta = { component: ContactLine, args: { contact: "games@example.org" } } satisfies Meta<typeof ContactLine>;
export default meta;

export const Address: StoryObj<typeof meta> = {};
