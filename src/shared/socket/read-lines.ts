import type { Readable } from 'node:stream'

/** Calls `onLine` for each line that arrives, or `onTooLong` once if one passes `limit` characters. */
export function readLines(
  stream: Readable,
  onLine: (line: string) => void,
  limit = Infinity,
  onTooLong?: () => void,
): void {
  let pending = ''
  const onData = (chunk: string): void => {
    const pieces = chunk.split('\n')
    for (const [index, piece] of pieces.entries()) {
      pending += piece
      if (pending.length > limit) {
        stream.off('data', onData)
        return onTooLong?.()
      }
      if (index === pieces.length - 1) return
      const line = pending
      pending = ''
      if (line.trim()) onLine(line)
    }
  }
  stream.setEncoding('utf8').on('data', onData)
}
