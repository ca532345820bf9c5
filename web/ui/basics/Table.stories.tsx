import type { Meta, StoryObj } from "@storybook/react-vite";
import { NAMES } from "../samples";
import { Table } from "./Table";

const meta = {
  component: Table,
  args: {
    label: "Wins",
    children: (
      <tbody>
        {NAMES.map((name) => (
          <tr key={name}>
            <th scope="row">{name}</th>
            <td className="number">12</td>
          </tr>
        ))}
      </tbody>
    ),
  },
} satisfies Meta<typeof Table>;
export default meta;

type Story = StoryObj<typeof meta>;

export const Plain: Story = {};
