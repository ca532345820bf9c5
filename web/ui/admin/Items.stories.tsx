import type { Meta, StoryObj } from "@storybook/react-vite";
import { Button } from "../basics/Button";
import { Item, Items } from "./Items";

const meta = {
  component: Items,
  args: {
    label: "Games",
    children: (
      <>
        <Item
          title={<strong>Kalah</strong>}
          facts={["Uploaded", "2 players"]}
          actions={<Button small>Retire</Button>}
        />
        <Item title={<strong>Finals</strong>} facts={["Reported twice"]}>
          <blockquote>It is not the final.</blockquote>
        </Item>
      </>
    ),
  },
} satisfies Meta<typeof Items>;
export default meta;

type Story = StoryObj<typeof meta>;

export const Plain: Story = {};
