import { closeSync, existsSync, openSync, readSync } from 'node:fs'
import { messageOf } from '../../../shared/text/strings.ts'

const MAGIC = 'GGUF'

/** Catches the wrong file early. Whether the rest of it is sound shows when the model loads. */
export function checkGgufFile(path: string): void {
  if (!existsSync(path)) throw new Error(`There is no model file at ${path}.`)
  if (readStart(path) !== MAGIC) throw new Error(`${path} is not a GGUF model. Choose a file that ends in .gguf.`)
}

function readStart(path: string): string {
  const start = Buffer.alloc(MAGIC.length)
  let file: number | undefined
  try {
    file = openSync(path, 'r')
    readSync(file, start)
    return start.toString('latin1')
  } catch (error) {
    throw new Error(`Could not read the model file ${path} (${messageOf(error)}).`, { cause: error })
  } finally {
    if (file !== undefined) closeSync(file)
  }
}
