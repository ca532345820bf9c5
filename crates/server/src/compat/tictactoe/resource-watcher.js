// resourceWatcher(url, { Authorization: "Token token=T", timeout: 120 }).on("change", handler)
window.resourceWatcher = (url, options = {}) => {
  const handlers = {};
  const query = new URLSearchParams({ token: (options.Authorization ?? "").split(/[ =]/).pop() });
  if (options.timeout) query.set("timeout", options.timeout);
  const source = new EventSource(`${url}?${query}`);
  source.onmessage = (event) => handlers.change?.(JSON.parse(event.data));
  source.onerror = (event) => handlers.error?.(event);
  return {
    on(name, handler) {
      handlers[name] = handler;
    },
    close: () => source.close(),
  };
};
