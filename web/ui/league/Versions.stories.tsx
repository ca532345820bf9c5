import type { Meta, StoryObj } from "@storybook/react-vite";
import { opponents, team } from "./samples";
import { Versions } from "./Versions";

const meta = { component: Versions, args: { team, opponents, isSolo: false, hrefOf: () => "#" } } satisfies Meta<
  typeof Versions
>;
export default meta;

type Story = StoryObj<typeof meta>;

export const Plain: Story = {};
