import type { Meta, StoryObj } from "@storybook/react-vite";
import { NAMES } from "../../samples";
import { GridPart } from "./GridPart";
import { COLUMNS, FOUR_GRID, offerOf, WORDS_GRID } from "./samples";

const meta = {
  component: GridPart,
  decorators: [
    (Story) => (
      <div style={{ maxWidth: 520 }}>
        <Story />
      </div>
    ),
  ],
  args: { grid: FOUR_GRID, label: "Board", names: NAMES, offer: offerOf(...COLUMNS) },
} satisfies Meta<typeof GridPart>;
export default meta;

type Story = StoryObj<typeof meta>;

export const Squares: Story = {};
export const Pointed: Story = { args: { offer: { ...offerOf(...COLUMNS), pointed: "5" } } };
export const Words: Story = { args: { grid: WORDS_GRID } };
