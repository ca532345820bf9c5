import type { Meta, StoryObj } from "@storybook/react-vite";
import { ignore } from "../samples";
import { TextField } from "./Field";
import { Form } from "./Form";

const meta = {
  component: Form,
  decorators: [
    (Story) => (
      <div style={{ maxWidth: 420 }}>
        <Story />
      </div>
    ),
  ],
  args: {
    action: "Change nickname",
    onSubmit: async (): Promise<unknown> => null,
    children: <TextField label="Nickname" onChange={ignore} />,
  },
} satisfies Meta<typeof Form>;
export default meta;

type Story = StoryObj<typeof meta>;

export const Accepting: Story = {};
export const Refusing: Story = { args: { onSubmit: () => Promise.reject(new Error("That name is taken.")) } };
