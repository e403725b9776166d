import type { Control } from '../../inpage/types.ts'
import { controlsOf, wordsOf } from './format.ts'
import { formatLocator, type Locator } from './locator-syntax.ts'
import type { Page } from './page.ts'
import { readPage } from './reading.ts'
import type { World } from './world.ts'

export interface Located {
  world: World
  control: Control
  /** The heading that it comes after, or "dialog". */
  under: string
}

async function allControls(page: Page): Promise<Located[]> {
  const { lines } = await readPage(page.frames, { details: true })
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

function matching(candidates: Located[], { role, name, row, under, key, nth }: Locator): Located[] {
  const found = candidates.filter(
    (each) =>
      each.control.role === role &&
      (name === undefined || nameOf(each.control) === name) &&
      (row === undefined || holdsWords(each.control.details?.row, row)) &&
      (under === undefined || each.under === under) &&
      (key === undefined || each.control.details?.key === key),
  )
  return nth === undefined ? found : found.slice(Number(nth) - 1, Number(nth))
}

export async function findByLocator(page: Page, locator: Locator): Promise<Located[]> {
  return matching(await allControls(page), locator)
}

/** The shortest locator that tells `target` from its namesakes. Position is the last resort. */
function locatorOf(target: Located, namesakes: Located[]): Locator {
  const { control, under } = target
  const base: Locator = { role: control.role, name: nameOf(control) }
  const words = control.details?.row?.split(' ') ?? []
  // A control in a list is tied to its row even while it is the only one, since the list may change.
  const isListed = words.length > 0 && control.role !== 'link'
  const rows = [1, 2, 4, 8].map((length) => ({ ...base, row: words.slice(0, length).join(' ') }))
  const tries: Locator[] = [
    ...(isListed ? rows.slice(namesakes.length === 1 ? 1 : 0) : []),
    base,
    ...(words.length > 0 ? rows : []),
    ...(under ? [{ ...base, under }] : []),
    ...(control.details?.key ? [{ ...base, key: control.details.key }] : []),
  ]
  const unique = tries.find((locator) => matching(namesakes, locator).length === 1)
  return unique ?? { ...base, nth: String(namesakes.indexOf(target) + 1) }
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
  return (world, id) => {
    const target = byId.get(id)?.find((each) => each.world === world)
    return target && formatLocator(locatorOf(target, byName.get(nameKey(target))!))
  }
}
