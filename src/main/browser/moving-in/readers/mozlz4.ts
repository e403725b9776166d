const MAGIC = 'mozLz40\0'
/** No LZ4 block grows by more. */
const MOST_GROWTH = 255

/** Unpacks Firefox's session files: a mark, the unpacked size, and one LZ4 block. It throws if they are damaged. */
export function unpackMozLz4(packed: Buffer): Buffer {
  const size = packed.readUInt32LE(MAGIC.length)
  if (packed.toString('latin1', 0, MAGIC.length) !== MAGIC || size > packed.length * MOST_GROWTH)
    throw new Error('This is not a mozLz4 file.')
  const unpacked = Buffer.alloc(size)
  let [from, to] = [MAGIC.length + 4, 0]

  function lengthFrom(start: number): number {
    let length = start
    for (let more = start === 15 ? 255 : 0; more === 255; length += more) more = packed.readUInt8(from++)
    return length
  }

  while (from < packed.length) {
    const token = packed.readUInt8(from++)
    const literals = lengthFrom(token >> 4)
    to += packed.copy(unpacked, to, from, (from += literals))
    if (from >= packed.length) break
    const distance = packed.readUInt16LE(from)
    from += 2
    const end = to + lengthFrom(token & 15) + 4
    if (distance === 0 || distance > to || end > size) throw new Error('A match lies outside the text.')
    // A match may overlap what it writes.
    for (; to < end; to++) unpacked[to] = unpacked[to - distance]!
  }
  if (to !== size) throw new Error('The block is cut short.')
  return unpacked
}
