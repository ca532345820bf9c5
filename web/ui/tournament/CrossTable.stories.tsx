import type { Meta, StoryObj } from "@storybook/react-vite";
import { CONTEST, ignore, TROUBLED_CONTEST } from "../samples";
import { CrossTable } from "./CrossTable";

const meta = { component: CrossTable, args: { contest: CONTEST, onOpen: ignore } } satisfies Meta<typeof CrossTable>;
export default meta;

type Story = StoryObj<typeof meta>;

export const UnderWay: Story = {};
export const BeforePlay: Story = { args: { contest: { ...CONTEST, matches: [] } } };
export const Troubled: Story = { args: { contest: TROUBLED_CONTEST } };
