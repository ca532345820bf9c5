import type { Meta, StoryObj } from "@storybook/react-vite";
import { three } from "../boards/three";
import { uttt } from "../boards/uttt";
import { ignore, SETTINGS } from "../samples";
import { SettingsFields } from "./SettingsFields";

const meta = {
  component: SettingsFields,
  decorators: [
    (Story) => (
      <div style={{ maxWidth: 620 }}>
        <Story />
      </div>
    ),
  ],
  args: {
    options: { ...SETTINGS, title: "", listed: false, locked: false },
    family: uttt,
    ratable: true,
    table: false,
    onChange: ignore,
  },
} satisfies Meta<typeof SettingsFields>;
export default meta;

type Story = StoryObj<typeof meta>;

export const Usual: Story = {};
export const WithATotal: Story = {
  args: { options: { ...meta.args.options, total_time_ms: 180_000, increment_ms: 2000 } },
};
export const WithAStartNumber: Story = { args: { family: three, ratable: false } };
