import { createSlice, type PayloadAction } from "@reduxjs/toolkit";
import type { Me } from "@wire";

interface Session {
  /** False until the stored token has been checked. */
  known: boolean;
  me: Me | null;
  /** The server's sentence, if whoever was last signed in here is banned. */
  ban: string | null;
}

export const session = createSlice({
  name: "session",
  initialState: { known: false, me: null, ban: null } as Session,
  reducers: {
    identified: (state, { payload: me }: PayloadAction<Me | null>) => ({ ...state, known: true, me }),
    roleChanged(state, { payload: role }: PayloadAction<Me["role"]>) {
      if (state.me) state.me.role = role;
    },
    banChanged: (state, { payload: ban }: PayloadAction<string | null>) => ({ ...state, ban }),
  },
});

export const { identified, roleChanged, banChanged } = session.actions;

/** An account that was made by single sign-on may have an empty address. */
export const hasAccount = (me: Me | null): me is Me & { email: string } => typeof me?.email === "string";
