/** Starts an exported page: the shared page, with a table or an engine as its host. */

import { LiveHost } from "lsqlab/export/live.js"
import { TableHost } from "lsqlab/export/table.js"
import { App } from "lsqlab/page/app.js"
import { carriedPictures } from "lsqlab/page/words.js"
import { required } from "lsqlab/page/dom.js"

/** @param {any} settings @param {{part: (name: string) => Promise<any>, unpack: Function}} store what the page carries */
export async function start(settings, store) {
  const table = new TableHost(store.part)
  const host = settings.engine ? new LiveHost(table, store, settings.engine) : table
  const app = new App(required(document.getElementById("lsqlab")), host, settings)
  for (const each of [table, host]) Object.assign(each, { app })
  const { pictures, notes } = settings.lecturePart
    ? (await store.part(settings.lecturePart)).header
    : { pictures: {}, notes: null }
  Object.assign(carriedPictures, pictures)
  await app.start()
  if (notes) app.shell.speaker.use(notes)
  if (host instanceof LiveHost) host.begin()
}
