/** This browser's subscription to pushes. */
import { api } from "../js/api.js";
import { playerId, registering, resumeReports, subscriber } from "./every-page.js";

/** @returns {Promise<"unsupported" | "blocked" | "off" | "on">} */
export async function pushState() {
  const worker = await registering;
  if (!worker?.pushManager || !window.Notification) return "unsupported";
  if (Notification.permission === "denied") return "blocked";
  await keepInStep();
  const known = subscriber.load();
  const isOn = Notification.permission === "granted" && known?.playerId === playerId;
  return isOn && known.endpoint ? "on" : "off";
}

/** Call it straight from a click, or the browser won't ask. False if the player says no. */
export async function turnOn() {
  if ((await Notification.requestPermission()) !== "granted") return false;
  // One that the server has dropped may be dead, though the browser still holds it.
  await unsubscribe();
  await subscribe();
  return true;
}

/** @param {string} deviceId */
export async function turnOff(deviceId) {
  await api("DELETE", `/me/devices/${deviceId}`).catch((error) => {
    if (error.status !== 404) throw error;
  });
  subscriber.save(null);
  await unsubscribe();
}

/** @type {Promise<void> | undefined} */
let stepping;

/** Follows a sign-out, a sign-in, and a change of address or language. A later page tries again. */
export function keepInStep() {
  return (stepping ??= step().catch(() => {}));
}

async function step() {
  const known = subscriber.load();
  if (!known || playerId === undefined || !(await registering)) return;
  if (!playerId) {
    // Pushes that the service still holds must not reach whoever is here next.
    if (known.endpoint) await unsubscribe();
    return subscriber.save({ playerId: known.playerId });
  }
  const isTheirs = known.endpoint || known.playerId === playerId;
  if (!isTheirs || Notification.permission !== "granted") return;
  const { pushManager } = await navigator.serviceWorker.ready;
  const now = record(await pushManager.getSubscription());
  if (!now.endpoint || JSON.stringify(now) !== JSON.stringify(known)) await subscribe();
}

async function subscribe() {
  const { pushManager } = await navigator.serviceWorker.ready;
  const { webPushKey } = await api("GET", "/me/notifications");
  const terms = { userVisibleOnly: true, applicationServerKey: webPushKey };
  const subscription = await pushManager.subscribe(terms);
  const { endpoint, keys } = subscription.toJSON();
  await api("POST", "/me/devices", { endpoint, keys });
  subscriber.save(record(subscription));
  resumeReports();
}

async function unsubscribe() {
  const worker = await navigator.serviceWorker.ready;
  await (await worker.pushManager.getSubscription())?.unsubscribe();
  for (const each of await worker.getNotifications()) each.close();
}

/** @param {PushSubscription | null} subscription */
function record(subscription) {
  return { playerId, endpoint: subscription?.endpoint, language: navigator.language };
}
