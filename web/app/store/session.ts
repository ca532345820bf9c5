import { createSlice, type PayloadAction } from "@reduxjs/toolkit";
import type { Me } from "@wire";

interface Session {
  /** False until the stored token has been checked. */
  known: boolean;
  me: Me | null;
}

export const session = createSlice({
  name: "session",
  initialState: { known: false, me: null } as Session,
  reducers: { identified: (_, { payload: me }: PayloadAction<Me | null>) => ({ known: true, me }) },
});

export const { identified } = session.actions;
