import type { Meta, StoryObj } from "@storybook/react-vite";
import { RemarkKey } from "./RemarkKey";

const meta = {
  component: RemarkKey,
  args: { remarks: ["repeat", "no_show", "repeat"] },
} satisfies Meta<typeof RemarkKey>;
export default meta;

export const TwoKinds: StoryObj<typeof meta> = {};
