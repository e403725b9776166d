import { randomInt } from 'node:crypto'

/** Characters that look alike are left out, and so are the signs that sites often refuse. */
const CLASSES = ['abcdefghijkmnopqrstuvwxyz', 'ABCDEFGHJKLMNPQRSTUVWXYZ', '23456789', '-_.!']
const ALPHABET = CLASSES.join('')
/** Many sites take no more. It gives about 94 bits. */
const LENGTH = 16

/** A random password with a character of each class, as most sites' rules demand. */
export function generatePassword(): string {
  for (;;) {
    const characters = Array.from({ length: LENGTH }, () => ALPHABET[randomInt(ALPHABET.length)]!)
    if (CLASSES.every((each) => characters.some((character) => each.includes(character)))) return characters.join('')
  }
}
