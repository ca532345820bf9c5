import { Button } from "@ui/basics/Button";
import { useLayoutEffect, useState } from "react";
import { stored } from "../storage";

const storedTheme = stored("parlor.theme");

/** Follows the system's theme until it is pressed. */
export function ThemeButton() {
  const [theme, setTheme] = useState(storedTheme.get);
  useLayoutEffect(() => {
    if (theme) document.documentElement.dataset.theme = theme;
  }, [theme]);
  const toggle = () => {
    const dark = theme ? theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    storedTheme.set(dark ? "light" : "dark");
    setTheme(storedTheme.get());
  };
  return <Button variant="quiet" icon="theme" aria-label="Switch between light and dark" onClick={toggle} />;
}
