/** Reverses `pack` in viz/tables/container.py. An export inlines this too, so it can import nothing. */

/** @param {string} text */
function fromBase64(text) {
  if (Uint8Array.fromBase64) return Uint8Array.fromBase64(text)
  const letters = atob(text)
  const bytes = new Uint8Array(letters.length)
  for (let i = 0; i < letters.length; i++) bytes[i] = letters.charCodeAt(i)
  return bytes
}

/** @param {string | ArrayBuffer} packed as base64, or as bytes @returns {Promise<{header: any, body: Uint8Array}>} */
export async function unpack(packed) {
  const zipped = /** @type {ReadableStream} */ (new Response(typeof packed === "string" ? fromBase64(packed) : packed).body)
  const bytes = new Uint8Array(await new Response(zipped.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer())
  const end = 4 + new DataView(bytes.buffer).getUint32(0, true)
  return { header: JSON.parse(new TextDecoder().decode(bytes.subarray(4, end))), body: bytes.subarray(end) }
}
