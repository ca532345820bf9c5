/** A string kept in the browser. Storage may be forbidden or full, and then the value lasts as long as the page. */
export function stored(key: string, area: "localStorage" | "sessionStorage" = "localStorage") {
  let unsaved: string | null | undefined;
  return {
    key,
    get(): string | null {
      try {
        return unsaved === undefined ? window[area].getItem(key) : unsaved;
      } catch {
        return null;
      }
    },
    set(value: string | null) {
      try {
        window[area].removeItem(key);
        if (value !== null) window[area].setItem(key, value);
        unsaved = undefined;
      } catch {
        unsaved = value;
      }
    },
  };
}

export const storedToken = stored("parlor.token");
/** Of a guest on a site that has stopped taking guests. It still carries their games into an account. */
export const storedFormerGuest = stored("parlor.former-guest");
/** Of a banned player. It is kept so that they are told again on their next visit, and not made a guest. */
export const storedBannedToken = stored("parlor.banned-token");
export const storedHostKeys = stored("parlor.host-keys");
