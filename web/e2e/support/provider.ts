import { generateKeyPairSync, type KeyObject, randomUUID, sign } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import Provider, { type Configuration } from "oidc-provider";

export const CLIENT = { id: "parlor", secret: "a secret for tests" };

/** The library's own pages load a font from the internet. */
const LOGIN_PAGE = `<!doctype html><html lang="en"><title>School</title><link rel="icon" href="data:,">
<form><label>User <input name="user"></label><button>Allow</button><button name="refuse">Refuse</button></form>`;

const LIFE_S = 600;

export const newKey = () => generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey;

/** How the next ID token is to differ from an honest one. */
export interface Forgery {
  claims?: Record<string, unknown>;
  key?: KeyObject;
}

function forge(token: string, claims: Forgery["claims"], key: KeyObject): string {
  const [header, payload = ""] = token.split(".");
  const honest = JSON.parse(Buffer.from(payload, "base64url").toString());
  const signed = `${header}.${Buffer.from(JSON.stringify({ ...honest, ...claims })).toString("base64url")}`;
  return `${signed}.${sign("sha256", Buffer.from(signed), key).toString("base64url")}`;
}

/** Anyone may log in. A user's id is their address if it has an @, and that is verified unless they are "unverified". */
function claimsOf(user: string) {
  const [name, domain] = user.split("@");
  return { sub: user, name, ...(domain && { email: user, email_verified: name !== "unverified" }) };
}

function configuration(site: string, key: KeyObject): Configuration {
  return {
    clients: [{ client_id: CLIENT.id, client_secret: CLIENT.secret, redirect_uris: [`${site}/sign-on`] }],
    jwks: { keys: [{ ...key.export({ format: "jwk" }), kid: randomUUID() }] },
    pkce: { methods: ["S256"], required: () => true },
    claims: { email: ["email", "email_verified"], profile: ["name"] },
    findAccount: (_, user) => ({ accountId: user, claims: () => claimsOf(user) }),
    features: { devInteractions: { enabled: false } },
    cookies: { keys: [randomUUID()] },
    ttl: { AccessToken: LIFE_S, Grant: LIFE_S, IdToken: LIFE_S, Interaction: LIFE_S, Session: LIFE_S },
    renderError(context, { error }) {
      context.body = error;
    },
  };
}

/** Shows the login page, and takes its answer. */
async function interact(provider: Provider, request: IncomingMessage, response: ServerResponse) {
  const query = new URL(request.url ?? "", provider.issuer).searchParams;
  const user = query.get("user");
  if (user === null) return response.writeHead(200, { "Content-Type": "text/html" }).end(LOGIN_PAGE);
  if (query.has("refuse")) {
    const refusal = { error: "access_denied", error_description: "The user said <b>no</b>." };
    return provider.interactionFinished(request, response, refusal);
  }
  const grant = new provider.Grant({ accountId: user, clientId: CLIENT.id });
  grant.addOIDCScope("openid email profile");
  const result = { login: { accountId: user }, consent: { grantId: await grant.save() } };
  return provider.interactionFinished(request, response, result);
}

/** A real OpenID Connect provider on loopback, which can be made to misbehave. */
export class IdentityProvider {
  url = "";
  /** It applies to one token only. */
  forgery: Forgery | null = null;
  /** Until it is opened for a site, it takes every request and answers none. */
  private handle: (request: IncomingMessage, response: ServerResponse) => unknown = () => {};
  private listener = createServer((request, response) => this.handle(request, response));

  async listen() {
    await once(this.listener.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${(this.listener.address() as AddressInfo).port}`;
  }

  /** Serves the site at this address with a new signing key, and forgets any earlier one. */
  openFor(site: string) {
    const key = newKey();
    const provider = new Provider(this.url, configuration(site, key));
    provider.use(async (context, next) => {
      await next();
      const answer = context.body as { id_token?: string } | undefined;
      if (!this.forgery || !answer?.id_token) return;
      answer.id_token = forge(answer.id_token, this.forgery.claims, this.forgery.key ?? key);
      this.forgery = null;
    });
    const serve = provider.callback();
    this.handle = (request, response) => {
      // With no session it asks each time who is there, so one browser can be several users.
      request.headers.cookie = request.headers.cookie?.replace(/_session[^;]*;?/g, "");
      if (!request.url?.startsWith("/interaction/")) return serve(request, response);
      return interact(provider, request, response).catch((cause) => response.writeHead(400).end(String(cause)));
    };
  }

  async close() {
    const closed = new Promise((resolve) => this.listener.close(resolve));
    this.listener.closeAllConnections();
    await closed;
  }
}
