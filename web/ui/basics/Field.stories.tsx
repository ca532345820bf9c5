import type { Meta, StoryObj } from "@storybook/react-vite";
import { LEVELS } from "../lobby/choices";
import { ignore } from "../samples";
import { Checkbox, Segmented, Select, TextArea, TextField } from "./Field";

const meta = {
  component: TextField,
  decorators: [
    (Story) => (
      <div style={{ maxWidth: 420 }}>
        <Story />
      </div>
    ),
  ],
  args: { label: "Nickname", value: "minnow", onChange: ignore },
} satisfies Meta<typeof TextField>;
export default meta;

type Story = StoryObj<typeof meta>;

export const Text: Story = {};
export const Hinted: Story = { args: { hint: "Up to 40 characters." } };
export const Refused: Story = { args: { error: "That name is taken." } };
export const Lines: Story = { render: () => <TextArea label="Notice" value="Finals on Friday." onChange={ignore} /> };
export const Menu: Story = { render: () => <Select label="Level" value="easy" choices={LEVELS} onChange={ignore} /> };
export const Segments: Story = {
  render: () => <Segmented label="Level" value="easy" choices={LEVELS} onChange={ignore} />,
};
export const Ticked: Story = {
  render: () => <Checkbox label="Locked" hint="Nobody new can join." checked onChange={ignore} />,
};
