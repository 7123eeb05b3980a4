// Tells this tab from the others that share the browser's storage.

/**
 * @typedef {object} Tab
 * @property {string} id is new with each load
 * @property {string | null} formerId is the one that this tab had before a reload
 * @property {(id: string) => boolean} isAtWork tells whether another tab was open on this server when this one loaded
 */

const formerIdKey = "relnotes-former-tab";

/**
 * The path changes with each start, so a tab whose server has gone does not count as at work.
 * @param {string} id
 */
const lockName = (id) => `${location.pathname} ${id}`;

/** @param {string} id */
function handOver(id) {
  try {
    const formerId = sessionStorage.getItem(formerIdKey);
    // It is stored only between two loads, since a duplicated tab gets a copy of the storage.
    sessionStorage.removeItem(formerIdKey);
    addEventListener("pagehide", () => sessionStorage.setItem(formerIdKey, id));
    return formerId;
  } catch {
    return null; // the browser stores nothing, which Drafts reports
  }
}

/**
 * Holds a lock for as long as the tab lives. The browser releases it even after a crash.
 * @returns {Promise<Tab>}
 */
export async function joinTabs() {
  const id = crypto.randomUUID();
  const formerId = handOver(id);
  /** @type {Promise<LockManagerSnapshot>} */
  const locks = new Promise((resolve, reject) => {
    const holdForever = () => new Promise(() => resolve(navigator.locks.query()));
    navigator.locks.request(lockName(id), holdForever).catch(reject);
  });
  const { held = [] } = await locks.catch(() => ({ held: [] })); // a browser that stores nothing has no locks either
  return { id, formerId, isAtWork: (other) => other !== formerId && held.some(({ name }) => name === lockName(other)) };
}
