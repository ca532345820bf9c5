import { Button } from "@ui/basics/Button";
import { CodeBlock } from "@ui/basics/CodeBlock";
import { ConfirmButton } from "@ui/basics/ConfirmButton";
import { Dialog } from "@ui/basics/Dialog";
import type { Lobby } from "@wire";
import { useEffect, useEffectEvent, useState } from "react";
import { useLocation, useNavigate } from "react-router";
import { signInPath } from "../account/returning";
import { useAction } from "../hooks/useAction";
import { lobbies } from "../net/commands";
import { ensurePlayer } from "../store/identity";
import { toasted } from "../store/messages";
import { useAppDispatch } from "../store/store";
import { hostKey, rememberHostKey, replaceHostKeys } from "./hostKeys";

/** The key travels in the fragment, which browsers send to no server and so to no log. */
const PREFIX = "#host=";

export function HostLinkButton({ lobby }: { lobby: Lobby }) {
  const { run, busy } = useAction();
  const [key, setKey] = useState<string | null>(null);
  const [replaced, setReplaced] = useState(false);
  const show = async () => {
    setKey(await hostKey(lobby.id));
    setReplaced(false);
  };
  const replace = async () => {
    setKey(await replaceHostKeys(lobby.id));
    setReplaced(true);
  };
  return (
    <>
      <Button busy={busy} onClick={() => run(show)}>
        Private host link
      </Button>
      {key && (
        <Dialog title="Your private host link" onClose={() => setKey(null)}>
          <p>
            Whoever opens it becomes the host in your place, and takes your seat if you have one. So keep it off the
            projector.
          </p>
          <CodeBlock label="the host link">{`${lobby.watch_url.replace("/watch/", "/lobby/")}${PREFIX}${key}`}</CodeBlock>
          <p className="muted small" aria-live="polite">
            {replaced
              ? "This link is new, and no earlier one works now."
              : "Any link that you made earlier still works."}
          </p>
          <div className="row">
            <ConfirmButton
              busy={busy}
              question="Cancel every host link so far?"
              consequence="They stop working at once, the one shown here too, and you get a new one."
              onConfirm={() => run(replace)}
            >
              Cancel earlier links
            </ConfirmButton>
          </div>
        </Dialog>
      )}
    </>
  );
}

/** Makes the visitor the host if they came by the private link, and takes the key out of the address bar. */
export function useHostClaim(lobby: string) {
  const { hash, pathname } = useLocation();
  const navigate = useNavigate();
  const dispatch = useAppDispatch();
  const { run } = useAction();
  const claim = useEffectEvent((key: string) =>
    run(async () => {
      // First, since the seat may lead on to a game before the claim is answered.
      navigate(pathname, { replace: true });
      const me = await ensurePlayer();
      if (!me) return navigate(signInPath(`${pathname}${PREFIX}${key}`), { replace: true });
      const { players } = await lobbies.claim(lobby, { key });
      rememberHostKey(lobby, key);
      const seat = players.find(({ id }) => id === me.id);
      const text = `You are now the host of this lobby${seat ? `, and play as ${seat.name}` : ""}.`;
      dispatch(toasted({ tone: "info", text }));
    }),
  );
  useEffect(() => {
    if (hash.startsWith(PREFIX)) claim(hash.slice(PREFIX.length));
  }, [hash]);
}
