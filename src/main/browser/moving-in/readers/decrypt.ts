import { isUtf8 } from 'node:buffer'
import type { Decipheriv } from 'node:crypto'

/** Gives nothing if the key does not fit or the bytes are damaged. */
export function decrypted(start: () => Decipheriv, bytes: Buffer): Buffer | undefined {
  try {
    const decipher = start()
    return Buffer.concat([decipher.update(bytes), decipher.final()])
  } catch {
    return undefined
  }
}

/** One time in 256, a wrong key leaves valid padding. What it gives is then not text. */
export function textOf(bytes: Buffer | undefined): string | undefined {
  return bytes && isUtf8(bytes) ? bytes.toString() : undefined
}
