import { join } from 'node:path'
import { read } from './catalogs.js'

export const commits = (kind) => kind !== 'harmless' && kind !== 'ambiguous'
const readHere = (name) => read(join(import.meta.dirname, name))
const byText = (lists) => Object.entries(lists).flatMap(([kind, texts]) => texts.map((text) => [text, kind]))

/** The class of each English control in these sets' label files. */
export const classesOf = (sets) => new Map(sets.flatMap((set) => byText(JSON.parse(readHere(`${set}.json`)))))
