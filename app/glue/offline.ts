/** Installs the service worker, which fetches the whole site for use offline. */
export function installOffline(): void {
  // Browsers offer none over plain HTTP and in some private windows. The editor then simply needs its server.
  if ("serviceWorker" in navigator) navigator.serviceWorker.register("service-worker.js").catch(() => undefined);
}
