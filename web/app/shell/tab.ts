/** The browser's tab: its title names the page, and both title and icon show when something waits. */

export const USUAL_SITE_NAME = "Parlor";

let site = USUAL_SITE_NAME;
let page = "";
let call: string | null = null;

export function setSiteTitle(name: string) {
  site = name;
  draw();
}

export function setPageTitle(title: string) {
  page = title;
  draw();
}

/** Such as "Your move". Null when nothing waits. */
export function setTabCall(words: string | null) {
  call = words;
  draw();
}

function draw() {
  document.title = [call, page !== call && page, site].filter(Boolean).join(" · ");
  const icon = document.querySelector('link[rel="icon"]');
  const picture = call ? "/favicon-waiting.svg" : "/favicon.svg";
  if (icon?.getAttribute("href") !== picture) icon?.setAttribute("href", picture);
}
