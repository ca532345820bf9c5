import type { Meta, StoryObj } from "@storybook/react-vite";
import { CONTEST, TROUBLED_CONTEST } from "../samples";
import { Standings } from "./Standings";

const meta = { component: Standings, args: { contest: CONTEST } } satisfies Meta<typeof Standings>;
export default meta;

type Story = StoryObj<typeof meta>;

export const Plain: Story = {};
export const WithAbsence: Story = { args: { away: ["b"] } };
export const Troubled: Story = { args: { contest: TROUBLED_CONTEST } };
