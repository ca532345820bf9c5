import type { Meta, StoryObj } from "@storybook/react-vite";
import { CodeBlock } from "./CodeBlock";

const meta = {
  component: CodeBlock,
  args: { label: "the example", children: "print(move, flush=True)" },
} satisfies Meta<typeof CodeBlock>;
export default meta;

type Story = StoryObj<typeof meta>;

export const Code: Story = {};
export const Source: Story = {
  args: { source: true, children: 'for line in sys.stdin:\n    print(json.loads(line)["legal"][0], flush=True)' },
};
export const Commands: Story = { args: { shell: true, children: "parlor new-bot --lang python\nparlor serve" } };
