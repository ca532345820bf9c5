import type { Meta, StoryObj } from "@storybook/react-vite";
import { Button } from "./Button";
import { Card, Disclosure } from "./Card";

const meta = { component: Card, args: { children: <p>People and bots appear here.</p> } } satisfies Meta<typeof Card>;
export default meta;

type Story = StoryObj<typeof meta>;

export const Plain: Story = {};
export const Titled: Story = { args: { title: "Players", aside: <Button small>Add</Button> } };
export const Closed: Story = { render: () => <Disclosure title="How to play">Take turns.</Disclosure> };
export const Open: Story = {
  render: () => (
    <Disclosure open title="How to play">
      Take turns.
    </Disclosure>
  ),
};
