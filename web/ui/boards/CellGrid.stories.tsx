import type { Meta, StoryObj } from "@storybook/react-vite";
import { ignore } from "../samples";
import { range } from "../text";
import { CellGrid } from "./CellGrid";

const meta = {
  component: CellGrid,
  decorators: [
    (Story) => (
      <div style={{ maxWidth: 240 }}>
        <Story />
      </div>
    ),
  ],
  args: {
    label: "Board",
    extent: 200,
    cellSize: 100,
    mark: "X",
    legal: ["0", "3"],
    onMove: ignore,
    children: <div className="picture" />,
    cells: range(4).map((cell) => ({
      move: String(cell),
      label: `Cell ${cell}`,
      x: 50 + 100 * (cell % 2),
      y: cell < 2 ? 50 : 150,
    })),
  },
} satisfies Meta<typeof CellGrid>;
export default meta;

type Story = StoryObj<typeof meta>;

export const Open: Story = {};
export const Suggesting: Story = { args: { suggestion: "3" } };
