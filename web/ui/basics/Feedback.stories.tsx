import type { Meta, StoryObj } from "@storybook/react-vite";
import { Button } from "./Button";
import { EmptyState, Notice, Progress, Spinner } from "./Feedback";

const meta = { component: Notice, args: { children: "The host has closed this lobby." } } satisfies Meta<typeof Notice>;
export default meta;

type Story = StoryObj<typeof meta>;

export const Information: Story = {};
export const Warning: Story = { args: { tone: "warn" } };
export const Failure: Story = {
  args: { tone: "bad", children: "The server cannot be reached.", action: <Button>Try again</Button> },
};
export const Empty: Story = { render: () => <EmptyState title="No games yet">Play one.</EmptyState> };
export const Waiting: Story = { render: () => <Spinner>Waiting for the host.</Spinner> };
export const UnderWay: Story = { render: () => <Progress label="3 of 10 matches played" done={3} total={10} /> };
