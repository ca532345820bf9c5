import { Button } from "@ui/basics/Button";
import { CodeBlock } from "@ui/basics/CodeBlock";
import { Dialog } from "@ui/basics/Dialog";
import type { Lobby } from "@wire";
import { useEffect, useEffectEvent, useState } from "react";
import { useLocation, useNavigate } from "react-router";
import { useAction } from "../hooks/useAction";
import { lobbies } from "../net/commands";
import { ensurePlayer } from "../store/identity";
import { toasted } from "../store/messages";
import { useAppDispatch } from "../store/store";

/** The key travels in the fragment, which browsers send to no server and so to no log. */
const PREFIX = "#host=";

export function HostLinkButton({ lobby }: { lobby: Lobby }) {
  const { run, busy } = useAction();
  const [key, setKey] = useState<string | null>(null);
  return (
    <>
      <Button busy={busy} onClick={() => run(async () => setKey((await lobbies.newHostKey(lobby.id)).key))}>
        Private host link
      </Button>
      {key && (
        <Dialog title="Your private host link" onClose={() => setKey(null)}>
          <p>
            Whoever opens it becomes the host in your place, so keep it off the projector. It replaces any earlier link.
          </p>
          <CodeBlock label="the host link">{`${lobby.watch_url.replace("/watch/", "/lobby/")}${PREFIX}${key}`}</CodeBlock>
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
      await ensurePlayer();
      await lobbies.claim(lobby, key);
      navigate(pathname, { replace: true });
      dispatch(toasted({ tone: "info", text: "You are now the host of this lobby." }));
    }),
  );
  useEffect(() => {
    if (hash.startsWith(PREFIX)) claim(hash.slice(PREFIX.length));
  }, [hash]);
}
