import type { SiteInfo } from "@wire";

/** What to tell a newcomer where no form can make an account. */
export function whyNoSignUp({ sign_up, sign_on }: Pick<SiteInfo, "sign_up" | "sign_on">): string {
  if (sign_on?.sign_up === "open") {
    const others = sign_up === "invited" ? "Any other takes an invitation link." : "There is no other way to make one.";
    return `Continue with ${sign_on.name}, and that makes your account. ${others}`;
  }
  if (sign_up === "invited" || sign_on?.sign_up === "invited")
    return "Accounts here are by invitation. Open the link that you were sent, or ask an administrator for one.";
  return "This site is not taking new accounts.";
}
