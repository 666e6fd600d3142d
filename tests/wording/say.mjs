// Says hosts' replies, and other texts from Python, as the page would.
import { readFileSync } from "node:fs"
import { say, sayReply, useWording } from "lsqlab/page/say.js"

const { wording, replies = [], texts = [], names = [] } = JSON.parse(readFileSync(0, "utf8"))
useWording(wording)
console.log(JSON.stringify([...replies.map((reply) => sayReply(reply, names)), ...texts.map((text) => say(text, names))]))
