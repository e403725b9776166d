import type { ElementQuery } from '../../../../shared/page/element-query.ts'
import type { CacheEntry } from '../../../../shared/page/cache.ts'
import { holdsSecret } from '../../../../shared/secrets/find.ts'
import { mark } from '../../../../shared/text/hash.ts'
import { foldWords } from '../../../../shared/text/words.ts'
import { ActionError } from '../../errors.ts'
import type { Page } from '../../page.ts'
import type { Target } from '../target.ts'
import type { CacheFilter, CacheStore } from '../../../store/cache-store.ts'
import type { Slot } from './choose.ts'
import { describe } from '../describe/describe.ts'
import { pageKindOf } from './page-kind.ts'
import { signatureOf } from '../resolve.ts'
import { signatureSchema, type Signature } from './signature.ts'
import { formatTarget } from '../phrases/target-phrase.ts'

const LONGEST_WORDS = 400
const LONGEST_SIGNATURE = 4000

function readSignature(json: string): Signature | undefined {
  try {
    return signatureSchema.parse(JSON.parse(json))
  } catch {
    // A damaged entry is as good as none, and the next success replaces it.
    return undefined
  }
}

/** What one named Space, or one profile, has learnt about where things are. */
export class ActionCache {
  constructor(
    private readonly store: CacheStore,
    private readonly name: string,
  ) {}

  async slotFor(page: Page, phrase: ElementQuery): Promise<Slot | undefined> {
    const kind = pageKindOf(page.activity.url)
    // A row's words are data, and may be something that was typed.
    const words = formatTarget({ ...phrase, name: phrase.name?.toLowerCase(), row: phrase.row && '…' })
    if (!kind || words.length > LONGEST_WORDS || holdsSecret(words)) return undefined
    const hasDialog = await (await page.frames.main()).call('hasDialog')
    const variant = mark([kind.pattern, foldWords(phrase.row ?? ''), hasDialog].join('|'))
    const key = { cache: this.name, site: kind.site, page: kind.family, words, variant }
    return {
      recall: () => {
        const entry = this.store.find(key)
        const signature = entry && readSignature(entry.signature)
        return signature && { signature, isBorrowed: entry.variant !== variant }
      },
      store: (signature, counted) => {
        const json = JSON.stringify(signature)
        if (json.length <= LONGEST_SIGNATURE && !holdsSecret(signature.label)) this.store.save(key, json, counted)
      },
    }
  }

  /**
   * Gives the shortest query that singles the element out, if there is one, and remembers the element under it.
   */
  async learn(page: Page, target: Target): Promise<ElementQuery | undefined> {
    const description = await describe(page, target)
    if (!description) return undefined
    const { phrase, ranking, namesakes } = description
    try {
      const [slot, signature] = await Promise.all([
        this.slotFor(page, phrase),
        signatureOf(phrase, ranking, namesakes, true),
      ])
      slot?.store(signature)
    } catch (error) {
      if (!(error instanceof ActionError)) throw error
    }
    return phrase
  }
}

export const spaceCache = (name: string): string => `space:${name}`

export class ActionCaches {
  constructor(private readonly store: CacheStore) {}

  ofSpace(name: string): ActionCache {
    return new ActionCache(this.store, spaceCache(name))
  }

  ofProfile(profileId: string): ActionCache {
    return new ActionCache(this.store, `profile:${profileId}`)
  }

  /** The most recently used come first. */
  list(filter: CacheFilter = {}): CacheEntry[] {
    return this.store.list(filter)
  }

  /** Clears what the filter picks, or everything, and says how many entries that was. */
  forget(filter: CacheFilter = {}): number {
    return this.store.remove(filter)
  }
}
