// The page's side of the service worker.

const reloadedKey = "scumble-reloaded";

/** It does not settle, as the page is going. */
function reload(): Promise<never> {
  location.reload();
  return new Promise(() => undefined);
}

/** Undefined where the browser allows none, as some do in a private window. */
async function register(): Promise<ServiceWorkerRegistration | undefined> {
  try {
    return await navigator.serviceWorker.register("service-worker.js");
  } catch {
    return undefined;
  }
}

/** Threads need two headers. Where the host sends none the service worker does, from the next load. */
export async function becomeIsolated(): Promise<void> {
  const hasTried = sessionStorage.getItem(reloadedKey) !== null;
  sessionStorage.removeItem(reloadedKey);
  if (crossOriginIsolated || hasTried || !(await register())) return;
  await navigator.serviceWorker.ready;
  sessionStorage.setItem(reloadedKey, "");
  await reload();
}

/** A new version waits until now, when no painting is open in any tab. */
export async function takeUpdate(): Promise<void> {
  if (!("serviceWorker" in navigator) || !navigator.serviceWorker.controller) return;
  const waiting = (await navigator.serviceWorker.getRegistration())?.waiting;
  if (!waiting) return;
  const patienceMs = 3000;
  waiting.postMessage("take-over");
  await new Promise((resume) => setTimeout(resume, patienceMs));
}

/** Has the rest of the site fetched for use offline, and looks for a new version. */
export async function keepForOffline(): Promise<void> {
  const registration = await register();
  if (!registration) return;
  (await navigator.serviceWorker.ready).active?.postMessage("fill");
  await registration.update().catch(() => undefined);
}

/** A page must not go on to load another version's files. One that has an engine is left alone. */
export function reloadOnUpdate(isPainting: () => boolean): void {
  if (!("serviceWorker" in navigator) || !navigator.serviceWorker.controller) return;
  navigator.serviceWorker.addEventListener("controllerchange", () => {
    if (!isPainting()) void reload();
  });
}
