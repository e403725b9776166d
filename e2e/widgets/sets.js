// A set is a folder. It has its pinned `packages.js`, and for each library a NAME.goals.js and a NAME.page.jsx.
import fs from 'node:fs'
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { SetupError } from '../../scripts/setup/output.js'

const GOALS = '.goals.js'

/**
 * @typedef {object} Library
 * @property {string} name
 * @property {string} page The file to bundle.
 * @property {(import('./support/goals.js').Goal & { scene: string })[]} goals
 */

/** @param {import('./options.js').Options} options */
export async function loadSet({ set, libraries: libraryPattern, goals: goalPattern }) {
  const folder = path.join(import.meta.dirname, set)
  if (!fs.existsSync(path.join(folder, 'packages.js'))) throw new SetupError(`There is no set named "${set}".`)
  const read = (file) => import(pathToFileURL(path.join(folder, file)).href)
  const files = fs.readdirSync(folder).filter((file) => file.endsWith(GOALS))
  /** @type {Library[]} */
  const libraries = []
  for (const name of files.map((file) => path.basename(file, GOALS)).filter((each) => libraryPattern.test(each))) {
    const goals = Object.entries((await read(name + GOALS)).goals)
      .flatMap(([scene, list]) => list.map((goal) => ({ scene, ...goal })))
      .filter((goal) => goalPattern.test(`${goal.scene}: ${goal.name}`))
    if (goals.length > 0) libraries.push({ name, page: path.join(folder, `${name}.page.jsx`), goals })
  }
  if (libraries.length === 0) throw new SetupError('No goal matches. Use --list to see them all.')
  return { packages: (await read('packages.js')).packages, libraries }
}
