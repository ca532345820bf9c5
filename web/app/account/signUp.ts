import type { Credentials, SignUp } from "@wire";
import { accounts } from "../net/commands";
import { failureOf, insisting } from "../net/http";
import { storedFormerGuest } from "../storage";

const ATTEMPTS = 4;

/** The address of a sign-up that got no answer, and so may have made its account. */
let unanswered: string | null = null;

async function attempt(form: SignUp): Promise<Credentials> {
  try {
    return await accounts.signUp(form);
  } catch (cause) {
    const { code } = failureOf(cause);
    // The token that was set aside has ended for good, so it has no games to bring.
    if (code === "unauthorized" && storedFormerGuest.get()) {
      storedFormerGuest.set(null);
      return attempt(form);
    }
    if (code === "unavailable") unanswered = form.email;
    // The server knows a repeat by the guest's token. Without one, it sees only an address that is taken.
    if (code !== "email_taken" || unanswered !== form.email) throw cause;
    return accounts.signIn({ email: form.email, password: form.password }).catch(() => Promise.reject(cause));
  }
}

/** Makes an account, and reaches it even if the answer is lost on the way. */
export const signUp = (form: SignUp) => insisting(() => attempt(form), ATTEMPTS);
