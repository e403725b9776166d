import type { InPage } from '../../../inpage/index.ts'
import type { ElementFacts, Point } from '../../../inpage/types.ts'
import { inert, quoted } from '../../../shared/results/inert.ts'
import type { ErrorCode } from '../../../shared/results/items.ts'
import { clip } from '../../../shared/text/strings.ts'
import { ActionError, DocumentGone, NEW_SNAPSHOT, Refusal } from '../errors.ts'
import type { Page } from '../page.ts'
import { parseRef } from '../snapshot/refs.ts'
import type { Method, MethodResult, World } from '../world.ts'
import { parseLocator } from './phrases/locator-syntax.ts'
import { resolve } from './resolve.ts'

type AfterId<Name extends Method> = Parameters<InPage[Name]> extends [unknown, ...infer Rest] ? Rest : never

const MOST_LISTED = 5

/** One element, and the words that the caller named it by. */
export class Target {
  constructor(
    readonly world: World,
    readonly id: number,
    readonly label: string,
    /** For a target given as `x,y`: that point, in its own frame. */
    readonly point?: Point,
  ) {}

  call<Name extends Method>(name: Name, ...args: AfterId<Name>): Promise<MethodResult<Name>> {
    return this.about(this.world.call(name, ...([this.id, ...args] as unknown as Parameters<InPage[Name]>)))
  }

  /** Puts this target's name in front of a refusal. */
  async about<Value>(work: Promise<Value>): Promise<Value> {
    return named(this.label, work)
  }

  /** `reason` continues a sentence that starts with the target's name. */
  error(code: ErrorCode, reason: string, advice?: string): ActionError {
    return new ActionError(code, reason, advice, { subject: this.label })
  }

  async facts(enter = false): Promise<ElementFacts> {
    const facts = await this.call('factsOf', enter)
    for (let owner = this.world.owner; owner; owner = owner.world.owner) {
      facts.inCaptcha ||= await this.about(owner.world.call('isInCaptcha', owner.id))
    }
    return facts
  }

  isSame(other: Target | undefined): boolean {
    return this.world === other?.world && this.id === other.id
  }
}

async function named<Value>(label: string, work: Promise<Value>): Promise<Value> {
  try {
    return await work
  } catch (error) {
    if (error instanceof Refusal) {
      const { code, reason, advice } = error.failure
      throw new ActionError(code, inert(reason), advice, { ...error.extras, subject: label })
    }
    if (error instanceof DocumentGone)
      throw new ActionError('stale', 'is stale: its page or frame is gone.', NEW_SNAPSHOT, { subject: label })
    throw error
  }
}

async function bySelector(page: Page, world: World, selector: string): Promise<Target[]> {
  const label = quoted(clip(selector, 80))
  const { ids, count } = await named(label, world.call('query', selector))
  if (count > ids.length)
    throw new ActionError('ambiguous', `${label} matches ${count} elements, which is too many.`, 'Narrow it.')
  if (count > 0) return ids.map((id) => new Target(world, id, label))
  const inFrames = await Promise.allSettled(
    (await world.call('frames')).map(async (id) => bySelector(page, await page.frames.child(world, id), selector)),
  )
  return inFrames.flatMap((each) => (each.status === 'fulfilled' ? each.value : []))
}

async function byPoint(page: Page, world: World, point: Point, label: string): Promise<Target> {
  const { id, isFrame, inner } = await named(label, world.call('atPoint', point))
  return isFrame ? byPoint(page, await page.frames.child(world, id), inner, label) : new Target(world, id, label, point)
}

async function candidates(page: Page, text: string): Promise<Target[]> {
  const ref = parseRef(text)
  if (ref) {
    const { document, id } = page.refs.resolve(ref)
    const label = `@${ref.number}`
    return [new Target(document, await named(label, document.call('latestId', id)), label)]
  }
  if (text.startsWith('@'))
    throw new ActionError('invalid', `${quoted(clip(text, 40))} is not a ref. A ref looks like @8 or @v3:e8.`)

  const [, x, y] = /^(-?\d+(?:\.\d+)?)\s*,\s*(-?\d+(?:\.\d+)?)$/.exec(text) ?? []
  if (x) return [await byPoint(page, await page.frames.main(), { x: Number(x), y: Number(y) }, text)]
  if (!text.startsWith('loc=') || text.startsWith('loc=css:')) {
    return bySelector(page, await page.frames.main(), text.replace(/^loc=css:/, ''))
  }
  const locator = parseLocator(text)
  if (!locator)
    throw new ActionError(
      'invalid',
      'That is not a valid locator.',
      'One looks like loc=role:button[name="Save"]; get-ref gives them.',
    )
  const { ranked } = await resolve(page, locator)
  return ranked.map(({ candidate: { world, id } }) => new Target(world, id, clip(text, 100)))
}

/** Every element that a ref, locator, selector or point names. There is at least one. */
export async function findAll(page: Page, text: string): Promise<Target[]> {
  const found = await candidates(page, text.trim())
  if (found.length > 0) return found
  throw new ActionError(
    'not_found',
    `Nothing matches ${quoted(clip(text, 80))}.`,
    'Take a snapshot or use find, and give a ref such as @8. The mode visible_only gives plain text refs too.',
  )
}

export async function findOne(page: Page, text: string): Promise<Target> {
  const [first, ...others] = await findAll(page, text)
  if (others.length === 0) return first!
  const choices = await Promise.all(
    [first!, ...others].slice(0, MOST_LISTED).map(async (each) => {
      const { role, labels, context } = await each.facts()
      const control = { ref: page.refs.show(each.world, each.id), role, name: clip(labels[0] ?? '', 40) }
      return { control, context: clip(context, 40) }
    }),
  )
  const error = first!.error('ambiguous', `is ambiguous: it matches ${others.length + 1} elements.`, 'Use a ref:')
  throw error.with({ details: [{ kind: 'choices', choices }] })
}

export async function focusedTarget(page: Page, world?: World): Promise<Target> {
  const inside = world ?? (await page.frames.main())
  const { id, isFrame } = await inside.call('focused')
  return isFrame
    ? focusedTarget(page, await page.frames.child(inside, id))
    : new Target(inside, id, 'The focused element')
}
