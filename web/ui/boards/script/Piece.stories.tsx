import type { Meta, StoryObj } from "@storybook/react-vite";
import { PieceIcon } from "./Piece";

const meta = {
  component: PieceIcon,
  decorators: [
    (Story) => (
      <div style={{ maxWidth: 100 }}>
        <Story />
      </div>
    ),
  ],
  args: { cell: { shape: "disc", color: "seat0" } },
} satisfies Meta<typeof PieceIcon>;
export default meta;

type Story = StoryObj<typeof meta>;

export const Disc: Story = {};
export const Die: Story = { args: { cell: { shape: "die", text: "5" } } };
export const FaceDown: Story = { args: { cell: { shape: "card" } } };
export const Numbered: Story = { args: { cell: { shape: "star", color: "seat2", text: "7" } } };
