/** Chance that is the same in every run. */
export function seeded(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1)
  const random = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32
  return { random, pick: (list) => list[Math.floor(random() * list.length)] }
}
