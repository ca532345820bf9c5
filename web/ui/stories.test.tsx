import { composeStories } from "@storybook/react-vite";
import { render } from "@testing-library/react";
import type { ComponentType } from "react";
import { expect, test, vi } from "vitest";

const stories = import.meta.glob<Parameters<typeof composeStories>[0]>("./**/*.stories.tsx", { eager: true });
const components = Object.keys(import.meta.glob(["./**/[A-Z]*.tsx", "!./**/*.stories.tsx", "!./**/*.test.tsx"]));

test("every component has stories", () => {
  expect(components.length).toBeGreaterThan(0);
  expect(components.filter((path) => !(path.replace(".tsx", ".stories.tsx") in stories))).toEqual([]);
});

test.each(Object.entries(stories))("%s draws without complaint", (_, file) => {
  const complaints = vi.spyOn(console, "error");
  for (const Story of Object.values<ComponentType>(composeStories(file))) {
    const { container, unmount } = render(<Story />);
    expect(container.childElementCount).toBeGreaterThan(0);
    unmount();
  }
  expect(complaints).not.toHaveBeenCalled();
});
