import type { Control } from '../../../inpage/types.ts'
import { controlsOf, wordsOf } from '../snapshot/format.ts'
import { formatLocator, type Locator } from './locator-syntax.ts'
import type { Page } from '../page.ts'
import { readPage } from '../snapshot/reading.ts'
import type { World } from '../world.ts'

export interface Located {
  world: World
  control: Control
  /** The heading that it comes after, or "dialog". */
  under: string
}

async function allControls(page: Page): Promise<Located[]> {
  const { lines } = await readPage(page.frames, { details: true, cells: true })
  let heading = ''
  return lines.flatMap((line, index) => {
    if (line.heading) heading = wordsOf(line)
    else if (lines[index - 1]?.section === 'dialog' && line.section !== 'dialog') heading = ''
    const under = line.section === 'dialog' ? 'dialog' : heading
    return controlsOf(line).map((control) => ({ world: line.world, control, under }))
  })
}

function nameOf({ name, hint }: Control): string {
  return name || (hint ?? '')
}

function holdsWords(text: string | undefined, words: string): boolean {
  return ` ${text} `.includes(` ${words} `)
}

function isMatch({ control, under }: Located, locator: Locator): boolean {
  return (
    control.role === locator.role &&
    (locator.name === undefined || nameOf(control) === locator.name) &&
    (locator.row === undefined || holdsWords(control.details?.row, locator.row)) &&
    (locator.under === undefined || under === locator.under) &&
    (locator.key === undefined || control.details?.key === locator.key)
  )
}

export async function findByLocator(page: Page, locator: Locator): Promise<Located[]> {
  const found = (await allControls(page)).filter((each) => isMatch(each, locator))
  return locator.nth === undefined ? found : found.slice(Number(locator.nth) - 1, Number(locator.nth))
}

function termsOf(row = '', under = '', key = ''): string[] {
  return [...new Set(row.split(' ')), under, key].filter(Boolean)
}

/** Controls with one role and name, indexed so that a long list of them costs no more than linear time. */
class Namesakes {
  private readonly byTerm = new Map<string, Located[]>()
  private readonly positions = new Map<Located, number>()

  constructor(readonly all: Located[]) {
    for (const each of all) {
      this.positions.set(each, this.positions.size + 1)
      const { row, key } = each.control.details ?? {}
      for (const term of new Set(termsOf(row, each.under, key))) {
        if (!this.byTerm.get(term)?.push(each)) this.byTerm.set(term, [each])
      }
    }
  }

  positionOf(target: Located): number {
    return this.positions.get(target)!
  }

  singlesOut(target: Located, locator: Locator): boolean {
    const lists = termsOf(locator.row, locator.under, locator.key).map((term) => this.byTerm.get(term) ?? [])
    const candidates = lists.reduce((fewest, list) => (list.length < fewest.length ? list : fewest), this.all)
    return !candidates.some((each) => each !== target && isMatch(each, locator))
  }
}

/** The shortest locator that tells `target` from its namesakes. Position is the last resort. */
function locatorOf(target: Located, namesakes: Namesakes): Locator {
  const { control, under } = target
  const base: Locator = { role: control.role, name: nameOf(control) }
  const words = control.details?.row?.split(' ') ?? []
  // A control in a list is tied to its row even while it is the only one, since the list may change.
  const isListed = words.length > 0 && control.role !== 'link'
  const rows = [1, 2, 4, 8].map((length) => ({ ...base, row: words.slice(0, length).join(' ') }))
  const tries: Locator[] = [
    ...(isListed ? rows.slice(namesakes.all.length === 1 ? 1 : 0) : []),
    base,
    ...(words.length > 0 ? rows : []),
    ...(under ? [{ ...base, under }] : []),
    ...(control.details?.key ? [{ ...base, key: control.details.key }] : []),
  ]
  const unique = tries.find((locator) => namesakes.singlesOut(target, locator))
  return unique ?? { ...base, nth: String(namesakes.positionOf(target)) }
}

/** Gives a function from a control to its `loc=`. */
export async function locatorsFor(page: Page): Promise<(world: World, id: number) => string | undefined> {
  const byName = new Map<string, Located[]>()
  const byId = new Map<number, Located[]>()
  const nameKey = ({ control }: Located): string => `${control.role} ${nameOf(control)}`
  for (const each of await allControls(page)) {
    if (!byName.get(nameKey(each))?.push(each)) byName.set(nameKey(each), [each])
    if (!byId.get(each.control.id)?.push(each)) byId.set(each.control.id, [each])
  }
  const indexed = new Map<string, Namesakes>()
  return (world, id) => {
    const target = byId.get(id)?.find((each) => each.world === world)
    if (!target) return undefined
    const key = nameKey(target)
    if (!indexed.has(key)) indexed.set(key, new Namesakes(byName.get(key)!))
    return formatLocator(locatorOf(target, indexed.get(key)!))
  }
}
