import type { Preview } from "@storybook/react-vite";
import "../styles/index.css";

export default {
  globalTypes: { theme: { toolbar: { icon: "mirror", items: ["light", "dark"], dynamicTitle: true } } },
  initialGlobals: { theme: "light" },
  decorators: [
    (Story, { globals }) => {
      document.documentElement.dataset.theme = globals.theme;
      return <Story />;
    },
  ],
} satisfies Preview;
