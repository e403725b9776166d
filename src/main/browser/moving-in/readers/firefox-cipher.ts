// Firefox encrypts logins with keys in key4.db, which are encrypted in turn with the primary password, usually empty.
import { createDecipheriv, createHash, pbkdf2Sync } from 'node:crypto'
import type { Database } from 'better-sqlite3'
import { decrypted, textOf } from './decrypt.ts'
import { rowsOf } from './profile-files.ts'

const SEQUENCE = 0x30
const AES_BLOCK = 16
/** NSS stores 14 bytes of an IV, and takes their DER header for the first two. */
const IV_HEADER = Buffer.from([0x04, 0x0e])

/** The values in a DER structure, in order and without the sequences around them. */
function valuesIn(der: Buffer): Buffer[] {
  const values: Buffer[] = []
  for (let at = 0; at < der.length;) {
    const [tag, size] = [der.readUInt8(at), der.readUInt8(at + 1)]
    const lengthBytes = size < 0x80 ? 0 : size - 0x80
    const length = lengthBytes ? der.readUIntBE(at + 2, lengthBytes) : size
    at += 2 + lengthBytes
    if (tag !== SEQUENCE) values.push(der.subarray(at, (at += length)))
  }
  return values
}

/** Opens a PBES2 structure. */
function unwrap(der: Buffer, secret: Buffer): Buffer | undefined {
  const [, , salt, rounds, , , , iv, body] = valuesIn(der)
  const key = pbkdf2Sync(secret, salt!, rounds!.readUIntBE(0, rounds!.length), 32, 'sha256')
  const wholeIv = iv!.length === AES_BLOCK ? iv! : Buffer.concat([IV_HEADER, iv!])
  return decrypted(() => createDecipheriv('aes-256-cbc', key, wholeIv), body!)
}

/** The keys in key4.db, or `null` if the password is wrong. */
export function loginKeys(database: Database, password: string): Buffer[] | null {
  const sql = "SELECT item1 AS salt, item2 AS proof FROM metaData WHERE id = 'password'"
  const { salt, proof } = rowsOf<{ salt: Buffer; proof: Buffer }>(database, sql)[0]!
  // The salt is as long as the hash that goes with it.
  const secret = createHash(salt.length === 48 ? 'sha384' : 'sha1')
    .update(salt)
    .update(password)
    .digest()
  if (textOf(unwrap(proof, secret)) !== 'password-check') return null
  const wrapped = rowsOf<{ a11: Buffer }>(database, 'SELECT a11 FROM nssPrivate WHERE a11 NOT NULL')
  return wrapped.flatMap(({ a11 }) => unwrap(a11, secret) ?? [])
}

/** Newer logins are in AES and older ones in Triple DES, which the length of the IV tells apart. */
export function openLoginField(base64: string, keys: Buffer[]): string | undefined {
  const [, , iv, body] = valuesIn(Buffer.from(base64, 'base64'))
  if (!iv || !body) return undefined
  const [cipher, keyBytes] = iv.length === AES_BLOCK ? ['aes-256-cbc', 32] : ['des-ede3-cbc', 24]
  return keys
    .map((key) => textOf(decrypted(() => createDecipheriv(cipher, key.subarray(0, keyBytes), iv), body)))
    .find((text) => text !== undefined)
}
