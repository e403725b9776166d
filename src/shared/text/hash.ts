/** The 32-bit FNV-1a hash. The action cache stores its results. */
function hashOf(text: string): number {
  let hash = 0x811c9dc5
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193)
  return hash >>> 0
}

/** A short stand-in for a text, which tells whether it is the same later without keeping it. */
export function mark(text: string | undefined): string {
  return text ? hashOf(text).toString(36) : ''
}
