/** Its message continues "The file could not be read: ", with the cause and what to do. */
export class Unreadable extends Error {}

/** The main process lays the content out, and much more than this would stall it. */
const MOST_CHARACTERS = 10_000_000
const MOST_PIECES = 1_000_000

export const ENCRYPTED = 'it is protected by a password. Save a copy without one.'

/** Counts what is taken from a file, and throws as soon as that is too much. */
export class Allowance {
  private characters = 0
  private pieces = 0

  /** `pieces` are cells or lines. */
  spend(characters: number, pieces = 1): void {
    if ((this.characters += characters) > MOST_CHARACTERS)
      throw new Unreadable('it has over 10 million characters. Split it into smaller files.')
    if ((this.pieces += pieces) > MOST_PIECES)
      throw new Unreadable('it has over a million cells or lines. Split it into smaller files.')
  }
}
