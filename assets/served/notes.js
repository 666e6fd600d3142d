/** Fetches the speaker's notes, in the one tab that was opened with the secret link from the lecturer's terminal. */

import { t } from "lsqlab/page/say.js"

const KEY = "speaker"
let secret = ""

/** Take the secret out of the address, which is projected and shared. The tab keeps it through a reload. */
export function takeSecret() {
  const given = location.hash.match(new RegExp(`^#${KEY}=([\\w-]+)&?(.*)`))
  if (given) history.replaceState(null, "", `#${given[2]}`)
  secret = given?.[1] ?? secret
  try {
    secret ||= sessionStorage.getItem(`lsqlab:${KEY}`) ?? ""
    if (secret) sessionStorage.setItem(`lsqlab:${KEY}`, secret)
  } catch {
    // Without storage, the link must be opened again after a reload.
  }
  return Boolean(given)
}

/** @param {import("lsqlab/page/app.js").App} app */
export async function fetchNotes(app) {
  if (!secret || !app.settings.lecture) return
  const reply = await fetch("notes", { method: "POST", body: secret }).catch(() => null)
  if (reply?.ok) app.shell.speaker.use(await reply.json())
  else if (reply?.status === 403) app.notify(t`To see your notes, open the speaker's link that the terminal shows now.`, true)
}
