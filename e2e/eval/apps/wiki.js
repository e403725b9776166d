// TiddlyWiki, holding a household's notes.
import path from 'node:path'
import { writeIfChanged } from '../../../scripts/setup/files.js'
import { fetchJson, startApp } from './process.js'

const INFO = {
  plugins: ['tiddlywiki/tiddlyweb', 'tiddlywiki/filesystem'],
  themes: ['tiddlywiki/vanilla', 'tiddlywiki/snowwhite'],
}

/** @param {import('../cases.js').Stage} stage */
export async function startWiki(stage) {
  const { draw, folder } = stage
  const facts = {
    oven: draw('oven', 36, 40) * 5,
    contract: `HX-${draw('contract', 10_000, 99_999)}`,
    soups: ['Lentil soup', 'Miso soup', 'Onion soup', 'Pea soup'].map((title, index) => ({
      title,
      minutes: 20 + 4 * draw(title, 0, 15) + index,
    })),
  }
  const notes = [
    ...facts.soups.map(({ title, minutes }) => [title, 'Soup', `Serves four. It takes ${minutes} minutes in all.`]),
    ['Banana bread', 'Baking', `Mash three bananas into the batter.\n\nBake at ${facts.oven} degrees for an hour.`],
    ['Flatbread', 'Baking', 'Flour, yoghurt and salt. It takes 15 minutes in all.'],
    ['Cellar', 'House', `The stopcock is behind the shelf. The boiler's service contract is ${facts.contract}.`],
    ['Garage', 'House', `The door's service contract is GD-${draw('door', 10_000, 99_999)}.`],
    ['Packing list', 'Travel', '* Passport\n* Charger\n* Raincoat'],
    ['Packing list (old)', 'Travel', '* Passport\n* Paper map'],
    ['Welcome', '', 'These are the notes of our household.'],
    ['$:/DefaultTiddlers', '', 'Welcome'],
    ['$:/SiteTitle', '', 'Household notes'],
  ]
  writeIfChanged(path.join(folder, 'tiddlywiki.info'), JSON.stringify(INFO))
  for (const [index, [title, tags, text]] of notes.entries()) {
    const fields = `title: ${title}\ntags: ${tags}\nmodified: 202403${10 + index}120000000`
    writeIfChanged(path.join(folder, 'tiddlers', `${index}.tid`), `${fields}\n\n${text}`)
  }
  const argsFor = (port) => ['.', '--listen', `port=${port}`, 'host=127.0.0.1']
  const url = await startApp(stage, 'tiddlywiki/tiddlywiki.js', argsFor, '/status')

  /** @returns {Promise<Record<string, { tags: string, text: string }>>} */
  async function read() {
    const list = await fetchJson(`${url}/recipes/default/tiddlers.json?exclude=bag`)
    const saved = list.filter((note) => !note['draft.of'])
    return Object.fromEntries(saved.map(({ title, tags = '', text = '' }) => [title, { tags, text: text.trim() }]))
  }
  return { url, facts, draw, read, before: await read() }
}
