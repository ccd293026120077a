// The preview adds this to each page. It reloads the page when the site changes, and shows faults over it.
(() => {
  const script = document.currentScript;
  const { base, version } = script.dataset;
  const RETRY_MS = 500;
  const RED = "#ff8a80";
  const ORANGE = "#ffab40";
  const YELLOW = "#ffd54f";
  const SCROLL = "coursebook-scroll";
  const PUT_AWAY = "coursebook-put-away";

  function reload(status) {
    // The base is empty while a site that was broken from the start has never loaded.
    if (base && status.base && base !== status.base && location.pathname.startsWith(base)) {
      return location.replace(status.base + location.pathname.slice(base.length) + location.search + location.hash);
    }
    // Browsers restore the position themselves, but not reliably on an address with a #fragment.
    sessionStorage.setItem(SCROLL, JSON.stringify({ page: location.href, left: scrollX, top: scrollY }));
    location.reload();
  }

  function restoreScroll() {
    const saved = JSON.parse(sessionStorage.getItem(SCROLL));
    sessionStorage.removeItem(SCROLL);
    if (saved?.page === location.href) scrollTo({ ...saved, behavior: "instant" });
  }

  function element(name, style, ...children) {
    const made = document.createElement(name);
    made.style.cssText = style;
    made.append(...children);
    return made;
  }

  // Errors open over the page. Warnings wait in a corner. The shadow root keeps the theme's styles out.
  const overlay = document.createElement("coursebook-faults");
  const shadow = overlay.attachShadow({ mode: "open" });

  const putAway = element(
    "button",
    `position: fixed; right: 20px; bottom: 20px; z-index: 2147483647; width: 24px; height: 24px; padding: 0;
     border: 0; background: #1b1b1f; color: #f2f2f2; font: 18px/1 sans-serif; cursor: pointer`,
    "×",
  );
  putAway.title = putAway.ariaLabel = "Put the warnings away";

  function showFaults({ has_errors: hasErrors, tally, news, text }) {
    // Warnings that were put away stay so until they change.
    const warnings = hasErrors ? "" : `${tally}\n${news}`;
    if ((!text && !news) || sessionStorage.getItem(PUT_AWAY) === warnings) return overlay.remove();
    putAway.onclick = () => {
      sessionStorage.setItem(PUT_AWAY, warnings);
      overlay.remove();
    };
    const listing = (faults, style = "") =>
      element("pre", `font: inherit; margin: 10px 0 4px; white-space: pre-wrap; ${style}`, faults.trimEnd());
    const rest = text ? [listing(text)] : [];
    if (!news) return show(tally, hasErrors ? RED : YELLOW, hasErrors, ...rest);
    const newest = listing(news, `padding-left: 10px; border-left: 3px solid ${ORANGE}; color: ${ORANGE}`);
    if (hasErrors) return show(tally, RED, true, ...rest, newest);
    show(`${tally}. New ${news.split("\n")[0]}`, ORANGE, false, newest, ...rest);
  }

  function show(summary, colour, isAlert, ...contents) {
    const details = element(
      "details",
      `position: fixed; right: 12px; bottom: 12px; z-index: 2147483647; box-sizing: border-box; overflow: auto;
       max-width: calc(100vw - 40px); max-height: 70vh; padding: 8px 40px 8px 14px; border: 2px solid ${colour};
       border-radius: 8px; background: #1b1b1f; color: #f2f2f2; font: 14px/1.45 ui-monospace, monospace;
       text-align: left; direction: ltr; overflow-wrap: anywhere; ${isAlert ? "left: 12px; max-width: none" : ""}`,
      element("summary", `color: ${colour}; font-weight: bold; cursor: pointer`, summary),
      ...contents,
    );
    details.open = isAlert;
    shadow.replaceChildren(details, ...(isAlert ? [] : [putAway]));
    overlay.setAttribute("role", isAlert ? "alert" : "status");
    document.body.append(overlay);
  }

  // The server holds each request until it has news. Browsers allow a host only six connections, so a tab that is
  // out of sight lets go of its own, and catches up when it is shown again.
  let listening;
  let seen = "";

  async function listen() {
    listening?.abort();
    if (document.hidden) return;
    const { signal } = (listening = new AbortController());
    let failures = 0;
    while (!signal.aborted) {
      try {
        const status = await (await fetch(new URL(`status?seen=${seen}`, script.src), { signal })).json();
        if (String(status.version) !== version) return reload(status);
        showFaults(status.faults);
        seen = status.serial;
        failures = 0;
      } catch {
        // One failure may only be the browser leaving the page.
        if (!signal.aborted && ++failures === 2) {
          seen = "";
          show("The preview has stopped", RED, true, "This page follows edits again once `coursebook serve` runs.");
        }
        await new Promise((retry) => setTimeout(retry, RETRY_MS));
      }
    }
  }

  addEventListener("load", restoreScroll);
  document.addEventListener("visibilitychange", listen);
  listen();
})();
