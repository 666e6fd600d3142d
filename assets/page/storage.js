/** What stays in this browser. Storage throws in a sandboxed frame, where nothing is kept. */

/** @param {string} key @returns {string | null} */
export function recall(key) {
  try {
    return localStorage.getItem(`lsqlab:${key}`)
  } catch {
    return null
  }
}

/** @param {string} key @param {string} value */
export function remember(key, value) {
  try {
    localStorage.setItem(`lsqlab:${key}`, value)
  } catch {}
}

async function shelf(use) {
  const done = (request) =>
    new Promise((resolve, reject) => Object.assign(request, { onsuccess: () => resolve(request.result), onerror: reject }))
  const opening = indexedDB.open("lsqlab")
  opening.onupgradeneeded = () => opening.result.createObjectStore("carried")
  const database = await done(opening)
  return done(use(database.transaction("carried", "readwrite").objectStore("carried")))
}

/** Carry a value of any size across a reload of this tab. */
export async function carry(value) {
  try {
    const ticket = String(Math.random())
    await shelf((store) => store.put(value, ticket))
    sessionStorage.setItem("lsqlab:carried", ticket)
  } catch {}
}

/** Take what `carry` left, and delete it. */
export async function collect() {
  try {
    const ticket = sessionStorage.getItem("lsqlab:carried")
    if (!ticket) return undefined
    sessionStorage.removeItem("lsqlab:carried")
    const value = await shelf((store) => store.get(ticket))
    await shelf((store) => store.delete(ticket))
    return value
  } catch {}
}
