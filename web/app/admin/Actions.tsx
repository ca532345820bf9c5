import type { UnknownAction } from "@reduxjs/toolkit";
import { Button } from "@ui/basics/Button";
import { createContext, type ReactNode, use, useState } from "react";
import { toasted } from "../store/messages";
import { useAppDispatch } from "../store/store";
import { ActionDialog, SecretLinkDialog } from "./ActionDialog";
import type { Action, SecretLink } from "./action";

const AskContext = createContext<(action: Action) => void>(() => {});

/** Gives the function that asks about an action, and runs it on a yes. */
export const useAsk = () => use(AskContext);

interface ActionHostProps {
  /** Has all that is in view read again. */
  reread: () => UnknownAction;
  children: ReactNode;
}

/** Holds the question above the lists, so that it stays when its row goes, as by another administrator's hand. */
export function ActionHost({ reread, children }: ActionHostProps) {
  const dispatch = useAppDispatch();
  const [asked, setAsked] = useState<Action | null>(null);
  const [link, setLink] = useState<SecretLink | null>(null);

  const run = async (action: Action, typed: string) => {
    // A refusal too may mean that the page is out of date.
    const outcome = await action.run(typed).finally(() => dispatch(reread()));
    // The question may have been closed meanwhile, and another asked.
    setAsked((now) => (now === action ? null : now));
    if (typeof outcome === "string") dispatch(toasted({ tone: "info", text: outcome }));
    else setLink(outcome);
  };
  return (
    <AskContext value={setAsked}>
      {children}
      {asked && <ActionDialog action={asked} onConfirm={(typed) => run(asked, typed)} onClose={() => setAsked(null)} />}
      {link && <SecretLinkDialog link={link} onClose={() => setLink(null)} />}
    </AskContext>
  );
}

/** A button for each action that is on offer. */
export function ActionButtons({ actions }: { actions: readonly (Action | null)[] }) {
  const ask = useAsk();
  return actions.map(
    (action) =>
      action && (
        <Button key={action.label} small onClick={() => ask(action)}>
          {action.label}
        </Button>
      ),
  );
}
