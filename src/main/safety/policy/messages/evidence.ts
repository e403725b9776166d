import type { Gesture } from '../gesture.ts'
import type { Sign } from './signs/sign.ts'

/** What was going on in the document when it sent a message. */
export interface Circumstances {
  /** The least harmless gesture that the message may come from. There is none when the page is idle or being left. */
  gesture: Gesture | undefined
  /** Every input to the document so far has only looked. */
  hasOnlyLooked: boolean
  /** The message holds text that was typed into a field other than a search box. */
  carriesTypedText: boolean
  /** It sends a form, or posts to the clicked link's own address, so that a link is a command in disguise. */
  posts: boolean
  /** The agent followed a link or gave an address, and used no other control. */
  isByAddress: boolean
}

/** A read needs evidence: a message that is proof by itself, or a gesture and a message that agree. */
export function isHarmless(sign: Sign, circumstances: Circumstances): boolean {
  const { gesture, hasOnlyLooked, carriesTypedText, posts, isByAddress } = circumstances
  const isPagesIdea = gesture === undefined && hasOnlyLooked
  switch (sign.says) {
    case 'proven_read':
    case 'sign_in':
    case 'named_read':
      return true
    case 'named_view':
    case 'upkeep':
      return gesture !== 'changes'
    case 'maybe_upkeep':
      return gesture !== 'changes' && gesture !== 'unknown'
    case 'nothing':
      return isPagesIdea || gesture === 'searches' || (gesture === 'looks' && !carriesTypedText && !posts)
    case 'token':
      return gesture === 'searches' || (gesture === 'looks' && !isByAddress)
    case 'change':
      return false
  }
}
