import { Button, LinkButton } from "@ui/basics/Button";
import { Contact } from "@ui/basics/Contact";
import { Notice, Spinner } from "@ui/basics/Feedback";
import { Link, NavigateContext } from "@ui/basics/Link";
import { SiteHeader } from "@ui/basics/SiteHeader";
import { GuestTagsContext } from "@ui/game/GuestTag";
import { type ReactNode, Suspense, useCallback, useEffect, useRef } from "react";
import { useLocation, useNavigate, useSearchParams } from "react-router";
import { BanNotice } from "../account/BanNotice";
import { AlertsButton } from "../follow/AlertsButton";
import { Tidings } from "../follow/Tidings";
import { toasted } from "../store/messages";
import { reads } from "../store/reads";
import { hasAccount } from "../store/session";
import { useAppDispatch, useAppSelector } from "../store/store";
import { Crash } from "./Crash";
import { sectionOf, useMenu } from "./menu";
import { ThemeButton } from "./ThemeButton";
import { setSiteTitle, USUAL_SITE_NAME } from "./tab";
import "./Shell.css";

const TOAST_MS = 8000;
/** A new notice reaches a tab that is left open within this time. */
const SITE_READ_MS = 300_000;

/** All that surrounds a page. */
export function Shell({ children }: { children: ReactNode }) {
  const navigate = useNavigate();
  const { pathname } = useLocation();
  const [params] = useSearchParams();
  const { known, me } = useAppSelector((state) => state.session);
  const hasChain = !!reads.useStakeQuery().data?.chain;
  const main = useRef<HTMLElement>(null);

  const site = reads.useServerQuery(undefined, { pollingInterval: SITE_READ_MS }).data?.site;
  const siteName = site?.name || USUAL_SITE_NAME;
  useEffect(() => setSiteTitle(siteName), [siteName]);
  const links = useMenu();

  // No page is loaded, so the keyboard and the scroll position are reset by hand.
  const place = [pathname, params.get("page"), params.get("contest")].join();
  const lastPlace = useRef(place);
  useEffect(() => {
    if (lastPlace.current === place) return;
    lastPlace.current = place;
    main.current?.focus({ preventScroll: true });
    window.scrollTo(0, 0);
  }, [place]);

  // As in any browser, a link to the page in view adds nothing to the history, so a double tap does not break Back.
  const followLink = useCallback(
    (href: string) => navigate(href, { replace: href === location.pathname + location.search }),
    [navigate],
  );

  return (
    <NavigateContext value={followLink}>
      <div className="site">
        <SiteHeader name={siteName} links={links} current={sectionOf(pathname)}>
          <ThemeButton />
          {me && (
            <>
              <AlertsButton />
              <Link className="visitor-link" href="/my-games">
                My games
              </Link>
              <Link className="visitor-link clip" href="/account">
                {me.name}
              </Link>
            </>
          )}
          {known && !hasAccount(me) && <LinkButton href="/account">Sign in</LinkButton>}
        </SiteHeader>
        {site?.notice && (
          <aside className="site-notice" aria-label="Site notice">
            <Notice>{site.notice}</Notice>
          </aside>
        )}
        <main id="content" ref={main} tabIndex={-1} className="stack">
          <BanNotice />
          <Crash key={pathname}>
            <Suspense fallback={<Spinner>Loading…</Spinner>}>
              <GuestTagsContext value={!!site?.moderated}>
                {known ? children : <Spinner>Reaching the server…</Spinner>}
              </GuestTagsContext>
            </Suspense>
          </Crash>
          <Messages />
        </main>
        <footer className="row muted small">
          <Link href="/upload">Open a game file</Link>
          {hasChain && <Link href="/stake">Play for ether</Link>}
          <a href="/api/v1/openapi.json">API description</a>
          {site?.contact && <Contact text={site.contact} />}
        </footer>
      </div>
    </NavigateContext>
  );
}

function Messages() {
  const dispatch = useAppDispatch();
  const { announcement, toast } = useAppSelector((state) => state.messages);
  const lost = useAppSelector((state) => state.live.connectionLost);
  useEffect(() => {
    if (!toast) return;
    const timer = setTimeout(() => dispatch(toasted(null)), TOAST_MS);
    return () => clearTimeout(timer);
  }, [toast, dispatch]);
  const dismiss = (
    <Button small variant="quiet" icon="close" aria-label="Dismiss" onClick={() => dispatch(toasted(null))} />
  );
  return (
    <div className="messages">
      <Tidings />
      {lost && (
        <Notice tone="warn">
          <Spinner>Connection lost. Reconnecting…</Spinner>
        </Notice>
      )}
      {toast && (
        <Notice tone={toast.tone} action={dismiss}>
          {toast.text}
        </Notice>
      )}
      <p className="visually-hidden" role="status">
        {lost ? "The connection is down." : announcement}
      </p>
    </div>
  );
}
