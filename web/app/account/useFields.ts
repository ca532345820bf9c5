import { useState } from "react";
import { toasted } from "../store/messages";
import { useAppDispatch } from "../store/store";

export const NEW_PASSWORD = { type: "password", autoComplete: "new-password", hint: "At least 8 characters." };
export const OLD_PASSWORD = { type: "password", autoComplete: "current-password" };

/** The text of a form's required fields, and the way to say that it worked, which also clears them. */
export function useFields<K extends string>(blank: Record<K, string>) {
  const dispatch = useAppDispatch();
  const [values, setValues] = useState(blank);
  return {
    values,
    field: (key: K) => ({
      required: true,
      value: values[key],
      onChange: (value: string) => setValues((now) => ({ ...now, [key]: value })),
    }),
    succeed(text: string) {
      setValues(blank);
      dispatch(toasted({ tone: "info", text }));
    },
  };
}
