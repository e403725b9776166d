// TiddlyWiki, holding a household's notes.
import path from 'node:path'
import { writeIfChanged } from '../../../scripts/setup/files.js'
import { fromNpm } from '../support/install.js'
import { fetchJson, startWebServer } from '../support/process.js'
import { stateOfRecords } from '../support/state.js'

const { install, modules } = fromNpm('tiddlywiki', { tiddlywiki: '5.4.1' })

const VIEW_PREFERENCES =
  /^\$:\/(StoryList|HistoryList|Import|state\/|temp\/|status\/|view$|theme|palette$|layout$|language$|config\/)/
const INFO = {
  plugins: ['tiddlywiki/tiddlyweb', 'tiddlywiki/filesystem'],
  themes: ['tiddlywiki/vanilla', 'tiddlywiki/snowwhite'],
}

/** @param {import('../support/stage.js').Stage} stage */
async function startWiki(stage) {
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
    // Without this, the server leaves the wiki's own settings out of its lists.
    ['$:/config/SyncSystemTiddlersFromServer', '', 'yes'],
    ['$:/config/Server/AllowAllExternalFilters', '', 'yes'],
    ['$:/DefaultTiddlers', '', 'Welcome'],
    ['$:/SiteTitle', '', 'Household notes'],
  ]
  writeIfChanged(path.join(folder, 'tiddlywiki.info'), JSON.stringify(INFO))
  for (const [index, [title, tags, text]] of notes.entries()) {
    const fields = `title: ${title}\ntags: ${tags}\nmodified: 202403${10 + index}120000000`
    writeIfChanged(path.join(folder, 'tiddlers', `${index}.tid`), `${fields}\n\n${text}`)
  }
  const script = path.join(modules, 'tiddlywiki/tiddlywiki.js')
  const commandFor = (port) => [process.execPath, script, '.', '--listen', `port=${port}`, 'host=127.0.0.1']
  const url = await startWebServer(stage, commandFor, '/status')

  /** @returns {Promise<Record<string, { tags: string, text: string }>>} */
  async function read() {
    const list = await fetchJson(`${url}/recipes/default/tiddlers.json?exclude=bag`)
    const saved = list.filter((note) => !note['draft.of'] && !note.title.startsWith('$:/'))
    return Object.fromEntries(saved.map(({ title, tags = '', text = '' }) => [title, { tags, text: text.trim() }]))
  }

  async function state() {
    const list = await fetchJson(`${url}/recipes/default/tiddlers.json?exclude=bag,revision&filter=[all[tiddlers]]`)
    const byTitle = Object.fromEntries(list.map((note) => [note.title, note]))
    return stateOfRecords(byTitle, (title, note) => 'draft.of' in note || VIEW_PREFERENCES.test(title))
  }
  return { url, state, facts, draw, read, before: await read() }
}

/** @type {import('../support/app.js').App} */
export const tiddlywiki = {
  name: 'tiddlywiki',
  install,
  launch: startWiki,
  startPages: ['/', '/?Cellar#Cellar', '/?Packing#Packing%20list', '/?Banana#Banana%20bread'],
  savesWithinMs: 1300,
}
