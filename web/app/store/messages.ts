import { createSlice, type PayloadAction } from "@reduxjs/toolkit";

export interface Toast {
  tone: "info" | "bad";
  text: string;
}

interface Messages {
  /** For screen readers, through the page's one live region. */
  announcement: string;
  toast: Toast | null;
}

export const messages = createSlice({
  name: "messages",
  initialState: { announcement: "", toast: null } as Messages,
  reducers: {
    announced(state, { payload }: PayloadAction<string>) {
      state.announcement = payload;
    },
    toasted(state, { payload }: PayloadAction<Toast | null>) {
      state.toast = payload;
      if (payload?.tone === "info") state.announcement = payload.text;
    },
  },
});

export const { announced, toasted } = messages.actions;
