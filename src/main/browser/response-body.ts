/** The body of a response, or undefined if it is longer than `mostBytes`. The rest of a long one is not fetched. */
export async function bodyUpTo({ body }: Response, mostBytes: number): Promise<Buffer | undefined> {
  const pieces: Uint8Array[] = []
  let size = 0
  for await (const piece of body ?? []) {
    size += piece.length
    if (size > mostBytes) return undefined
    pieces.push(piece)
  }
  return Buffer.concat(pieces)
}
