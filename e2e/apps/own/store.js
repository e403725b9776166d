// How the server of an app of our own keeps its data: in one JSON file.
import fs from 'node:fs'

export const read = () => JSON.parse(fs.readFileSync(process.env.DATA_FILE, 'utf8'))

/** @param {(data: any) => unknown} edit */
export function change(edit) {
  const data = read()
  edit(data)
  fs.writeFileSync(`${process.env.DATA_FILE}.partial`, JSON.stringify(data))
  fs.renameSync(`${process.env.DATA_FILE}.partial`, process.env.DATA_FILE)
}
